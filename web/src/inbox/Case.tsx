import { ArrowLeft, Check, Hourglass } from "lucide-react";
import { Link } from "wouter";
import type { Run, RunView } from "@/api/types";
import { Evidence } from "@/evidence/Evidence";
import { Message } from "@/evidence/Message";
import { sender, worded } from "@/format/words";
import { useRun } from "@/live/useRun";
import { introduction } from "@/run/introduction";
import { Button, buttonClass } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Recovery } from "./Recovery";
import { Review } from "./Review";

/** One run of the inbox, with all that a person needs to decide it. */
export function Case({ id, onNext }: { id: string; onNext: () => void }) {
  // A run that was sent back, or went up a tier, stays in view.
  const onDecided = (run: Run) => {
    if (run.clearance || run.outcome) onNext();
  };
  return (
    <Loaded query={useRun(id)}>
      {(view) => (
        <article aria-label="Open run" className="@container mx-auto w-full max-w-7xl p-4 md:px-6">
          <Heading run={view.run} />
          <div className="grid items-start gap-4 @3xl:grid-rows-[auto_1fr] @3xl:grid-cols-[minmax(0,1fr)_20rem] @5xl:grid-cols-[minmax(0,1fr)_23rem]">
            <div className="min-w-0 @3xl:col-start-2">
              <Message run={view.run} />
            </div>
            <div className="min-w-0 space-y-4 @3xl:col-start-1 @3xl:row-span-2 @3xl:row-start-1">
              <Work view={view} onDecided={onDecided} onNext={onNext} />
            </div>
            <div className="min-w-0 space-y-4">
              <Evidence run={view.run} />
            </div>
          </div>
        </article>
      )}
    </Loaded>
  );
}

function Heading({ run }: { run: Run }) {
  return (
    <div className="mb-4 flex items-center gap-2">
      <Link href="/inbox" aria-label="Back" className={`${buttonClass("quiet")} -ml-3 lg:hidden`}>
        <ArrowLeft />
      </Link>
      <div className="min-w-0 grow">
        <h2 className="text-xl font-semibold tracking-tight">{sender(run.request)}</h2>
        <p className="text-muted">{introduction(run)}</p>
      </div>
      <Link href={`/runs/${run.id}`} className={buttonClass("plain")}>
        History
      </Link>
    </div>
  );
}

type WorkProps = { view: RunView; onDecided: (run: Run) => void; onNext: () => void };

function Work({ view: { run, card, timeline }, onDecided, onNext }: WorkProps) {
  const { review, proposal } = run;
  if (card.inbox === "review" && review && proposal) {
    // The key ends whatever was begun for another proposal: an edit, or a confirmation.
    return <Review key={proposal.hash} {...{ run, review, proposal, onDecided }} />;
  }
  if (card.inbox) return <Recovery key={run.version} {...{ run, onDecided }} kind={card.inbox} />;
  const decided = !!(run.clearance || run.outcome);
  const last = timeline.findLast(({ name }) => DECISIONS.includes(name));
  return (
    <div className="panel">
      <Empty
        icon={decided ? Check : Hourglass}
        title={decided ? "This no longer needs you" : "The agents are working on it"}
        action={<Button onClick={onNext}>Go to the next</Button>}
      >
        {decided
          ? last && `${worded(last.name)} by ${last.actor}.`
          : "It shows here again if it needs a person."}
      </Empty>
    </div>
  );
}

const DECISIONS = ["proposal.approved", "proposal.rejected", "run.cancelled", "run.dismissed"];
