import clsx from "clsx";
import { Link } from "wouter";
import { usePlaybook } from "@/api/queries";
import type { Run } from "@/api/types";
import { Panel } from "@/ui/Panel";
import { citedIn, playbookEntry, pointing, usePointed } from "./claims";
import { FactText } from "./FactText";

/** For each claim of the mail, its fact or its playbook entry. */
export function Sources({ run }: { run: Run }) {
  const playbook = usePlaybook();
  const marked = usePointed((state) => state.number);
  const cited = run.proposal ? citedIn(run.proposal) : [];
  if (!cited.length) return null;
  return (
    <Panel title="What the mail rests on">
      <ol className="-m-2">
        {cited.map(({ number, fact: factId, playbook: path }) => {
          const fact = run.facts.find(({ id }) => id === factId);
          return (
            <li
              key={number}
              id={`source-${number}`}
              {...pointing(number)}
              className={clsx(
                "flex gap-2.5 rounded-lg px-2 py-1.5",
                number === marked && "bg-accent-soft",
              )}
            >
              <span className="pt-0.5 text-xs font-semibold text-accent">{number}</span>
              <div className="min-w-0">
                {fact && <FactText fact={fact} />}
                {path && (
                  <>
                    <p>{playbookEntry(path, playbook)}</p>
                    <Link
                      href={`/settings/policy?entry=${encodeURIComponent(path)}`}
                      className="text-xs text-muted underline decoration-edge underline-offset-2 hover:text-accent"
                    >
                      Playbook: {path}
                    </Link>
                  </>
                )}
              </div>
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
