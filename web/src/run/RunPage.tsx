import { Link } from "wouter";
import type { RunView } from "@/api/types";
import { Draft } from "@/evidence/Draft";
import { Evidence } from "@/evidence/Evidence";
import { Message } from "@/evidence/Message";
import { sender } from "@/format/words";
import { Action } from "@/inbox/Action";
import { cancel } from "@/inbox/decisions";
import { useRun } from "@/live/useRun";
import { useMay } from "@/session/session";
import { buttonClass } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { AccountGraph } from "./AccountGraph";
import { introduction } from "./introduction";
import { Particulars } from "./Particulars";
import { Thread } from "./Thread";
import { Timeline } from "./Timeline";
import { TimeSpent } from "./TimeSpent";

const UNSENT = ["shadowed", "rejected", "suppressed", "expired", "cancelled"];

export function RunPage({ id }: { id: string }) {
  return <Loaded query={useRun(id)}>{(view) => <Story view={view} />}</Loaded>;
}

function Story({ view }: { view: RunView }) {
  const { run, timeline } = view;
  const tried = timeline.some((step) => step.name === "delivery.started");
  const unsent = run.outcome === "refused" || (UNSENT.includes(run.outcome ?? "") && !tried);
  return (
    <Page title={sender(run.request)} about={introduction(run)} tools={<Tools view={view} />}>
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="min-w-0 space-y-4">
          <TimeSpent view={view} />
          <Timeline view={view} />
          {run.proposal && unsent && <Notice>This draft was not sent.</Notice>}
          {run.proposal && <Draft proposal={run.proposal} facts={run.facts} />}
        </div>
        <div className="min-w-0 space-y-4">
          <Particulars view={view} />
          <Thread run={run} />
          <Message run={run} />
          <Evidence run={run} />
        </div>
      </div>
      <AccountGraph graph={run.graph} />
    </Page>
  );
}

function Tools({ view: { run, card } }: { view: RunView }) {
  const cancellable =
    useMay("reviewer") && !run.objection && (run.status !== "done" || run.follow_up_at);
  return (
    <>
      {cancellable && (
        <Action
          run={run}
          label={run.status === "done" ? "Stop follow-ups" : "Cancel the run"}
          look="danger"
          question="End this run?"
          send={(note) => cancel(run.id, note)}
          done="Cancelled."
        >
          <p className="text-muted">Nothing more is sent. What it has already done stands.</p>
        </Action>
      )}
      {card.inbox && (
        <Link href={`/inbox/${run.id}`} className={buttonClass("primary")}>
          Decide in the inbox
        </Link>
      )}
    </>
  );
}
