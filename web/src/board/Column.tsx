import type { Stage } from "@/api/types";
import { count } from "@/format/numbers";
import { useLive } from "@/live/live";
import { useCards } from "@/live/useCards";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { RunCard } from "./RunCard";

type Props = { title: string; stages: Stage[]; q: string; empty: string };

export function Column({ title, stages, q, empty }: Props) {
  const list = useCards({ stage: stages, q: q || undefined }, "newest");
  const total = useLive(({ counts }) =>
    stages.reduce((sum, stage) => sum + (counts?.stages[stage] ?? 0), 0),
  );
  return (
    <section aria-label={title} className="min-w-0 space-y-2.5">
      <h2 className="px-1 font-semibold">
        {title} {!q && <span className="ml-1 font-normal text-muted">{count(total)}</span>}
      </h2>
      <Loaded query={list}>
        {(cards) =>
          cards.length ? (
            <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(18rem,100%),1fr))] gap-2.5">
              {cards.map((card) => (
                <RunCard key={card.id} card={card} />
              ))}
            </ul>
          ) : (
            <p className="rounded-xl border border-dashed border-edge px-4 py-6 text-center text-muted lg:py-12">
              {q ? "No run here matches." : empty}
            </p>
          )
        }
      </Loaded>
      {list.more && (
        <Button look="quiet" className="w-full" onClick={list.more}>
          Show more
        </Button>
      )}
    </section>
  );
}
