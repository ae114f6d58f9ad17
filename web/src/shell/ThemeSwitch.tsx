import { SunMoon } from "lucide-react";
import { Button } from "@/ui/Button";

const KEY = "dealwright.theme";
const { dataset } = document.documentElement;

dataset.theme = localStorage.getItem(KEY) ?? "";

/** Switching back to what the system has follows the system again. */
function toggle() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  dataset.theme = dataset.theme === opposite ? "" : opposite;
  localStorage.setItem(KEY, dataset.theme);
}

export function ThemeSwitch() {
  return (
    <Button look="quiet" aria-label="Light or dark" title="Light or dark" onClick={toggle}>
      <SunMoon />
    </Button>
  );
}
