import { Link } from "wouter";
import { MODES, worded } from "@/format/words";
import { useLive } from "@/live/live";
import { Badge } from "@/ui/Badge";

const MODE_TONES = { shadow: "info", review: "plain", auto: "good", stopped: "bad" } as const;

/** Whether the page is current, and how far the agents may go. */
export function Status() {
  const connection = useLive((state) => state.connection);
  const mode = useLive((state) => state.mode);
  return (
    <div className="mr-1 ml-auto flex items-center gap-3 whitespace-nowrap">
      <p role="status" aria-label="Connection" className="flex items-center gap-1.5 text-xs">
        {connection === "reconnecting" ? (
          <Badge tone="warn">
            Reconnecting…<span className="max-xl:hidden"> This page may be out of date.</span>
          </Badge>
        ) : (
          <>
            <span
              className={`size-1.5 rounded-full ${connection === "live" ? "bg-accent" : "bg-edge"}`}
            />
            <span className="text-muted">{worded(connection)}</span>
          </>
        )}
      </p>
      {mode && connection !== "reconnecting" && (
        <Link href="/settings" title={MODES[mode]}>
          <Badge tone={MODE_TONES[mode]}>
            {mode === "stopped" ? "Stopped" : `${worded(mode)} mode`}
          </Badge>
        </Link>
      )}
    </div>
  );
}
