import { memo } from "react";
import { Link } from "wouter";
import type { Card } from "@/api/types";
import { STAGES, worded } from "@/format/words";
import { WAITING } from "@/inbox/kinds";
import { useLive } from "@/live/live";
import { Brief } from "@/run/Brief";

export const RunCard = memo(function RunCard({ card }: { card: Card }) {
  const waits = card.inbox && WAITING.includes(card.inbox);
  return (
    <li className="min-w-0 motion-safe:animate-arrive">
      <Link
        href={`/${waits ? "inbox" : "runs"}/${card.id}`}
        className="panel block h-full p-3.5 hover:border-edge"
      >
        <Brief card={card} />
        {card.status === "working" && <Progress card={card} />}
      </Link>
    </li>
  );
});

function Progress({ card }: { card: Card }) {
  const note = useLive((state) => state.notes.get(card.id));
  const doing = note && card.due.includes(note.agent) ? `: ${note.text}` : "";
  const reached = STAGES.indexOf(card.stage) / (STAGES.length - 1);
  return (
    <div className="mt-3 space-y-1.5">
      <div className="h-1 rounded-full bg-sunken">
        <div
          className="h-full rounded-full bg-accent motion-safe:transition-[width]"
          style={{ width: `${100 * reached}%` }}
        />
      </div>
      <p className="truncate text-xs text-muted">{worded(card.due.join(" and ")) + doing}</p>
    </div>
  );
}
