import type { Run } from "@/api/types";
import { count, share } from "@/format/numbers";
import { Badge } from "@/ui/Badge";
import { Details } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { FactText } from "./FactText";
import { Sources } from "./Sources";

/** What the agents knew, and what they made of it. */
export function Evidence({ run }: { run: Run }) {
  const { plan } = run;
  const used = run.facts.filter((fact) => plan?.cites.includes(fact.id));
  const others = run.facts.filter((fact) => !used.includes(fact));
  const list = (facts: Run["facts"]) => (
    <ul className="space-y-2.5">
      {facts.map((fact) => (
        <li key={fact.id}>
          <FactText fact={fact} />
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <Sources run={run} />
      {(plan || run.facts.length > 0) && (
        <Panel
          title={plan ? "Why this offer" : "Facts"}
          aside={plan && `${share(plan.confidence, 1)} confidence`}
        >
          {plan?.rationale && <p>{plan.rationale}</p>}
          {used.length > 0 && <div className="border-t pt-3">{list(used)}</div>}
          {others.length > 0 && (
            <details open={!plan} className="space-y-2.5">
              <summary className="text-muted">
                {used.length ? "Other facts" : "All facts"} ({others.length})
              </summary>
              {list(others)}
            </details>
          )}
        </Panel>
      )}
      <Account run={run} />
    </>
  );
}

function Account({ run }: { run: Run }) {
  const account = run.account ?? run.claimed;
  if (!account) return null;
  const marks = (
    <span className="flex gap-1.5">
      {account.strategic && <Badge tone="warn">Strategic</Badge>}
      {account.customer && <Badge tone="info">Customer</Badge>}
      {run.account ? <Badge tone="good">Verified</Badge> : <Badge tone="bad">Not verified</Badge>}
    </span>
  );
  return (
    <Panel title="Account" aside={marks}>
      <Details
        rows={[
          ["Name", account.name],
          ["Owner", account.owner?.name || account.owner?.email],
          ["Industry", account.industry],
          ["People", account.employees && count(account.employees)],
          ["Country", account.country],
        ]}
      />
    </Panel>
  );
}
