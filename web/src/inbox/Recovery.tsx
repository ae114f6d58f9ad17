import { useState } from "react";
import type { InboxKind, Run } from "@/api/types";
import { Draft } from "@/evidence/Draft";
import { counted } from "@/format/numbers";
import { worded } from "@/format/words";
import { LinesEditor } from "@/quote/LinesEditor";
import { asItems, linesOf } from "@/quote/lines";
import { useMay } from "@/session/session";
import { TONES } from "@/ui/tones";
import { Action, Actions } from "./Action";
import { decide } from "./decisions";
import { RECOVERIES } from "./recoveries";
import { useSeen } from "./useSeen";

type Props = { run: Run; kind: InboxKind; onDecided: (run: Run) => void };

/** A run that needs a person for something other than a review. */
export function Recovery({ run, kind, onDecided }: Props) {
  const reviewer = useMay("reviewer");
  const seen = useSeen();
  const [lines, setLines] = useState(() => linesOf(run));
  if (kind === "review") return null;
  const { title, tone, advice, remedies } = RECOVERIES[kind];
  const items = asItems(lines);
  return (
    <>
      <section aria-label="What happened" className={`space-y-1.5 rounded-xl p-4 ${TONES[tone]}`}>
        <h2 className="font-semibold">{title}</h2>
        {run.failures.map(({ agent, attempts, error }) => (
          <p key={agent} className="text-ink">
            {worded(agent)}, after {counted(attempts, "attempt")}: {error}
          </p>
        ))}
        {run.outcome_note && <p className="text-ink">{run.outcome_note}</p>}
        <p className="text-ink">{advice}</p>
      </section>
      {run.proposal && <Draft proposal={run.proposal} facts={run.facts} />}
      {kind === "declined" && reviewer && (
        <div className="panel p-4">
          <LinesEditor lines={lines} onChange={setLines} />
        </div>
      )}
      {reviewer && (
        <Actions>
          {kind === "declined" && (
            <Action
              run={run}
              label="Price these lines"
              look="primary"
              disabled={!items?.length}
              question="Price these lines?"
              send={(note) => decide(run.id, { action: "edit", lines: items, note })}
              done="The lines are being priced."
            >
              <p className="text-muted">
                They are priced from the catalogue, and return to review.
              </p>
            </Action>
          )}
          {remedies.map(({ effect, send, ...remedy }) => (
            <Action
              key={remedy.label}
              {...{ ...remedy, run, onDecided }}
              disabled={!seen}
              question={`${remedy.label}?`}
              send={(note) => send(run.id, note)}
            >
              <p className="text-muted">{effect}</p>
            </Action>
          ))}
        </Actions>
      )}
    </>
  );
}
