import { useEffect } from "react";
import { live } from "./live";

const EVERY_MS = 3000;

/** Fetches a view again when the log has moved, but not for every event of a burst. */
export function useRefresh(
  { refetch }: { refetch: (options: { cancelRefetch: boolean }) => unknown },
  enabled = true,
) {
  useEffect(() => {
    if (!enabled) return;
    let seen = live.get().position;
    const timer = setInterval(() => {
      if (document.hidden || live.get().position === seen) return;
      seen = live.get().position;
      refetch({ cancelRefetch: false });
    }, EVERY_MS);
    return () => clearInterval(timer);
  }, [refetch, enabled]);
}
