import clsx from "clsx";
import type { Stage } from "@/api/types";
import { count } from "@/format/numbers";
import { STAGES, worded } from "@/format/words";
import { useLive } from "@/live/live";

const brief = new Intl.NumberFormat("en", { notation: "compact" });

/** The stages in their order, with how many runs each holds. Choosing one shows only its runs. */
export function Line({ chosen, onChoose }: { chosen?: Stage; onChoose: (stage?: Stage) => void }) {
  const counts = useLive((state) => state.counts?.stages);
  return (
    <ol aria-label="Stages" className="panel flex p-1 sm:p-2">
      {STAGES.map((stage) => {
        const runs = counts?.[stage] ?? 0;
        const filled = stage === "review" ? "border-amber bg-amber" : "border-accent bg-accent";
        return (
          <li key={stage} className="group min-w-0 flex-1">
            <button
              type="button"
              aria-pressed={stage === chosen}
              onClick={() => onChoose(stage === chosen ? undefined : stage)}
              className="grid w-full gap-1.5 rounded-lg py-2.5 hover:bg-canvas aria-pressed:bg-sunken"
            >
              <span
                className={clsx(
                  "font-semibold tracking-tight tabular-nums sm:text-xl",
                  !runs && "text-muted",
                )}
              >
                <span className="md:hidden">{brief.format(runs)}</span>
                <span className="max-md:hidden">{count(runs)}</span>
              </span>
              <span className="flex items-center">
                <span className="h-0.5 grow bg-line group-first:invisible" />
                <span
                  className={clsx("size-3 rounded-full border-2", runs ? filled : "border-edge")}
                />
                <span className="h-0.5 grow bg-line group-last:invisible" />
              </span>
              <span className="eyebrow max-sm:text-[10px]">{worded(stage)}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
