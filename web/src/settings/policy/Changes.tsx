import { structuredPatch } from "diff";
import { useMemo } from "react";
import { TONES } from "@/ui/tones";

const SIGNS: Record<string, string> = { "+": TONES.good, "-": TONES.bad };

/** The lines that differ, each with a neighbour on either side. */
export function Changes({ before, after }: { before: string; after: string }) {
  const hunks = useMemo(
    () => structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: 500 })?.hunks,
    [before, after],
  );
  if (!hunks) return <p className="text-muted">Too much has changed to list it here.</p>;
  return hunks.map(({ newStart, lines }) => (
    <div key={newStart} className="overflow-hidden rounded-lg border font-mono text-xs/5">
      {[...lines.entries()].map(
        ([place, line]) =>
          !line.startsWith("\\") && (
            <p
              key={place}
              className={`px-2 whitespace-pre-wrap ${SIGNS[line.charAt(0)] ?? "text-muted"}`}
            >
              {line}
            </p>
          ),
      )}
    </div>
  ));
}
