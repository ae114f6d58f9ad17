import { useEffect, useState } from "react";

const GLANCE_MS = 700;
const INTERRUPTIONS = ["keydown", "visibilitychange"];

/**
 * True once the component has been on screen for a moment in which no key was pressed. Keys that
 * were meant for the run before, however many, therefore never decide this one.
 */
export function useSeen() {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    if (seen) return;
    let timer: number | undefined;
    const wait = () => {
      clearTimeout(timer);
      if (!document.hidden) timer = setTimeout(() => setSeen(true), GLANCE_MS);
    };
    wait();
    for (const name of INTERRUPTIONS) document.addEventListener(name, wait, true);
    return () => {
      clearTimeout(timer);
      for (const name of INTERRUPTIONS) document.removeEventListener(name, wait, true);
    };
  }, [seen]);
  return seen;
}
