import type { RunView } from "@/api/types";
import { dollars } from "@/format/money";
import { counted } from "@/format/numbers";
import { moment } from "@/format/time";
import { Details } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { Badges } from "./Brief";

export function Particulars({ view }: { view: RunView }) {
  const { run, card } = view;
  const models = new Set(Object.values(run.made_by).map(({ model }) => model ?? "Rules"));
  const { tokens, cost_micros } = run.spend;
  const trace = run.traceparent?.split("-")[1];
  const traceLink = view.trace_url && (
    <a href={view.trace_url} target="_blank" rel="noreferrer" className="link">
      Open the trace
    </a>
  );
  return (
    <Panel title="Run" aside={<Badges card={card} />}>
      {run.outcome_note && <p>{run.outcome_note}</p>}
      <Details
        rows={[
          ["Id", run.id],
          ["From", run.request.email],
          ["Came by", [run.source.kind, run.source.name].filter(Boolean).join(": ")],
          ["Quote", run.committed?.number],
          ["Accepted", run.accepted_at && moment(run.accepted_at)],
          ["Postponed until", run.postponed_until && moment(run.postponed_until)],
          ["Follow-up", run.follow_up_at && moment(run.follow_up_at)],
          ["Made by", [...models].join(", ")],
          ["Cost", tokens && `${dollars(cost_micros)} for ${counted(tokens, "token")}`],
          ["Trace", traceLink || trace],
        ]}
      />
    </Panel>
  );
}
