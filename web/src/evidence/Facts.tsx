import type { Fact, Run } from "@/api/types";
import { share } from "@/format/numbers";
import { Notice } from "@/ui/Notice";
import { Panel } from "@/ui/Panel";
import { Origin } from "./Origin";

const TAG = "rounded bg-info-soft px-1 text-xs font-medium text-info";

/** The plan's rationale over the facts that it cites, and then the rest. */
export function Facts({ run: { plan, facts } }: { run: Run }) {
  if (!plan) return facts.length > 0 && <Panel title="Facts">{list(facts)}</Panel>;
  const cited = facts.filter(({ id }) => plan.cites.includes(id));
  const missing = facts.filter((fact) => fact.kind === "unavailable" && !cited.includes(fact));
  const others = facts.filter((fact) => !cited.includes(fact) && !missing.includes(fact));
  const rationale = [...plan.rationale.split(/(\[[\w-]+\])/).entries()].map(([place, part]) => {
    const fact = cited.find(({ id }) => part === `[${id}]`);
    if (!fact) return part;
    return (
      <a key={place} href={`#fact-${fact.id}`} className={TAG}>
        {fact.id}
      </a>
    );
  });
  return (
    <Panel title="Why this offer" aside={`${share(plan.confidence, 1)} confidence`}>
      <p>{rationale}</p>
      {missing.map(({ id, text }) => (
        <Notice key={id} tone="warn">
          {text}
        </Notice>
      ))}
      {cited.length > 0 && <div className="border-t pt-3">{list(cited)}</div>}
      {others.length > 0 && (
        <details>
          <summary>
            {cited.length ? "Other facts" : "Facts"} ({others.length})
          </summary>
          {list(others)}
        </details>
      )}
    </Panel>
  );
}

const list = (facts: Fact[]) => (
  <ul className="space-y-2.5">
    {facts.map((fact) => (
      <li key={fact.id} id={`fact-${fact.id}`} className="rounded-md target:bg-info-soft">
        <p>
          <span className={TAG}>{fact.id}</span> {fact.text}
        </p>
        <p className="mt-0.5 text-xs">
          <Origin fact={fact} />
        </p>
      </li>
    ))}
  </ul>
);
