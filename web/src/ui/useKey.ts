import { useEffect, useEffectEvent } from "react";

const FIELDS = "input:not([type=radio], [type=checkbox]), textarea, select";

/** A shortcut. It ignores a key that is held down, typed into a field, or under a dialog. */
export function useKey(key: string, act: (() => void) | false | undefined) {
  const pressed = useEffectEvent((event: KeyboardEvent) => {
    if (!act || event.key?.toLowerCase() !== key || event.repeat) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if ((event.target as Element).closest(FIELDS) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, []);
}
