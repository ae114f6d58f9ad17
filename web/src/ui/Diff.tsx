import { diffLines, diffWordsWithSpace } from "diff";
import { useMemo } from "react";

type Props = { before: string; after: string; by?: "words" | "lines" };

/** Past this many changes, finding the fewest is slow, and reading them no help. */
const LIMITS = { maxEditLength: 1000 };

export function Diff({ before, after, by = "words" }: Props) {
  const parts = useMemo(() => {
    const changes =
      by === "words" ? diffWordsWithSpace(before, after, LIMITS) : diffLines(before, after, LIMITS);
    const whole = [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ];
    return (changes ?? whole).map((change, place) => ({ ...change, place }));
  }, [before, after, by]);
  return parts.map(({ value, added, removed, place }) => {
    if (!added && !removed) return value;
    return added ? (
      <ins key={place} className="rounded-sm bg-accent-soft text-accent decoration-accent/40">
        {value}
      </ins>
    ) : (
      <del key={place} className="rounded-sm bg-bad-soft text-bad">
        {value}
      </del>
    );
  });
}
