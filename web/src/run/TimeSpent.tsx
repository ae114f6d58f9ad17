import type { RunView } from "@/api/types";
import { duration } from "@/format/time";
import { Figure } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { Proportions } from "@/ui/Proportions";
import { useClock } from "@/ui/When";

const PARTS = [
  ["queued", "In the queue", "bg-edge"],
  ["agents", "With the agents", "bg-accent"],
  ["people", "Waiting for a person", "bg-amber"],
  ["waiting", "Held or postponed", "bg-info"],
] as const;

const ACCRUES = {
  queued: "queued",
  working: "agents",
  needs_review: "people",
  failed: "people",
  waiting: "waiting",
  done: undefined,
} as const;

export function TimeSpent({ view: { time_spent, run } }: { view: RunView }) {
  // The view counts up to the last event, and an open run has been waiting since.
  const since = useClock(({ now }) => Math.max(0, now - Date.parse(run.updated_at)) / 1000);
  const open = ACCRUES[run.status];
  const spent = open ? { ...time_spent, [open]: time_spent[open] + since } : time_spent;
  return (
    <Panel title="Time" aside={run.status !== "done" && "So far"}>
      <Proportions parts={PARTS.map(([part, , colour]) => [spent[part], colour])} />
      <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {PARTS.map(([part, label, colour]) => (
          <Figure key={part} label={label} colour={colour}>
            {duration(spent[part])}
          </Figure>
        ))}
      </dl>
    </Panel>
  );
}
