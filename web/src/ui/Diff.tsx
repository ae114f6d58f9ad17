import { diffArrays } from "diff";
import { useMemo } from "react";

/** Past this many changes, finding the fewest is slow, and reading them no help. */
const LIMITS = { maxEditLength: 1000 };

/** Each word keeps its space, so that a rewritten phrase is one change. */
const words = (text: string) => text.match(/\n|[^\n ]+ *| +/g) ?? [];

export function Diff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(
    () =>
      diffArrays<string>(words(before), words(after), LIMITS) ?? [
        { value: [before], removed: true, added: false },
        { value: [after], removed: false, added: true },
      ],
    [before, after],
  );
  return [...changes.entries()].map(([place, { value, added, removed }]) => {
    const text = value.join("");
    if (!added && !removed) return text;
    return added ? (
      <ins key={place} className="rounded-sm bg-accent-soft text-accent decoration-accent/40">
        {text}
      </ins>
    ) : (
      <del key={place} className="mr-1 rounded-sm bg-bad-soft text-bad">
        {text}
      </del>
    );
  });
}
