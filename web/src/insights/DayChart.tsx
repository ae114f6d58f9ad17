import { useState } from "react";
import type { Schemas } from "@/api/types";
import { day } from "@/format/time";
import { Panel } from "@/ui/Panel";

type Props = {
  title: string;
  days: Schemas["Day"][];
  measure: (day: Schemas["Day"]) => number | null | undefined;
  format: (value: number) => string;
  ceiling?: number;
};

/** A bar for each day. It states the value of the day under the pointer, or else of the latest. */
export function DayChart({ title, days, measure, format, ceiling }: Props) {
  const [pointed, setPointed] = useState<string>();
  const bars = days.map((each) => ({ date: day(each.day), value: measure(each) ?? 0 }));
  const top = ceiling ?? Math.max(...bars.map(({ value }) => value));
  const inWords = ({ date, value }: (typeof bars)[number]) => `${date}: ${format(value)}`;
  const filled = bars.filter(({ value }) => value);
  const stated = filled.find(({ date }) => date === pointed) ?? filled.at(-1);
  return (
    <Panel title={title} aside={stated && inWords(stated)}>
      <div className="text-xs text-muted">
        <p className="border-b border-dashed pb-0.5">{top ? format(top) : "–"}</p>
        <div
          role="img"
          aria-label={filled.map(inWords).join(", ") || "Nothing in these days"}
          className="flex h-28 border-b border-edge"
          onPointerLeave={() => setPointed(undefined)}
        >
          {bars.map(({ date, value }) => (
            <div
              key={date}
              className="flex flex-1 items-end justify-center hover:bg-sunken"
              onPointerEnter={() => setPointed(date)}
            >
              {value > 0 && (
                <div
                  className="min-h-0.5 w-3/4 rounded-t-xs bg-accent"
                  style={{ height: `${(100 * value) / top}%` }}
                />
              )}
            </div>
          ))}
        </div>
        <p className="mt-1 flex justify-between">
          <span>{bars[0]?.date}</span>
          <span>{bars.at(-1)?.date}</span>
        </p>
      </div>
    </Panel>
  );
}
