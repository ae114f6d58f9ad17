import type { Run } from "@/api/types";
import { count } from "@/format/numbers";
import { Badge } from "@/ui/Badge";
import { Details } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { Facts } from "./Facts";

/** What the agents knew, and what they made of it. */
export function Evidence({ run }: { run: Run }) {
  return (
    <>
      <Facts run={run} />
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
