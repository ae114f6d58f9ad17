import type { RunView } from "@/api/types";
import { duration } from "@/format/time";
import { Figure } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { Proportions } from "@/ui/Proportions";

const PARTS = [
  ["queued", "In the queue", "bg-edge"],
  ["agents", "With the agents", "bg-accent"],
  ["people", "Waiting for a person", "bg-amber"],
  ["waiting", "Held or postponed", "bg-info"],
] as const;

export function TimeSpent({ view: { time_spent: spent, run } }: { view: RunView }) {
  return (
    <Panel title="Time" aside={run.status !== "done" && "Up to its last event"}>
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
