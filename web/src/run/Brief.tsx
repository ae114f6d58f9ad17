import { memo } from "react";
import type { Card } from "@/api/types";
import { money } from "@/format/money";
import { percent } from "@/format/numbers";
import { ending, routineLast, sender, worded } from "@/format/words";
import { Badge } from "@/ui/Badge";
import type { Tone } from "@/ui/tones";
import { When } from "@/ui/When";

/** A run as a list shows it. */
export const Brief = memo(function Brief({ card }: { card: Card }) {
  return (
    <>
      <div className="flex items-baseline justify-between gap-3">
        <span className="truncate font-medium">{sender(card)}</span>
        <span className="text-xs text-muted">
          <When time={card.created_at} />
        </span>
      </div>
      <p className="truncate text-xs text-muted">{card.company || (card.name && card.email)}</p>
      {card.summary && <p className="mt-1.5 line-clamp-2 text-muted">{card.summary}</p>}
      <div className="mt-2.5">
        <Badges card={card} />
      </div>
    </>
  );
});

export function Badges({ card }: { card: Card }) {
  const [text, tone] = standing(card);
  return (
    <div className="flex flex-wrap gap-1.5">
      <Badge tone={tone}>{text}</Badge>
      {card.escalated && <Badge tone="bad">Escalated</Badge>}
      {card.shadow && <Badge tone="info">Shadow</Badge>}
      {card.total !== null && card.currency ? (
        <Badge>Quote {money(card.total, card.currency)}</Badge>
      ) : (
        card.line !== "lead" && card.inbox !== "reply" && <Badge>{worded(card.line)}</Badge>
      )}
      {!!card.discount_bps && <Badge>{percent(card.discount_bps)} off</Badge>}
    </div>
  );
}

function standing(card: Card): [string, Tone] {
  const [reason, ...others] = card.reasons.toSorted(routineLast);
  if (card.status === "failed") return ["Failed", "bad"];
  if (card.inbox === "unknown") return ["May not have been sent", "bad"];
  if (card.inbox === "reply") return ["Replied", "info"];
  if (card.inbox === "opt_out") return ["Asks for no more mail", "warn"];
  if (card.inbox === "complaint") return ["Complaint", "warn"];
  if (card.outcome === "refused") return ["Mail refused", "bad"];
  if (card.accepted) return ["Accepted", "good"];
  if (reason) {
    const more = others.length ? ` +${others.length}` : "";
    return [worded(reason) + more, card.role ? "warn" : "bad"];
  }
  if (card.outcome === "sent" || card.outcome === "captured") return [ending(card.outcome), "good"];
  if (card.outcome) return [worded(card.outcome), card.stage === "review" ? "warn" : "plain"];
  if (card.held_by) return [`Held: ${card.held_by}`, "warn"];
  return [card.status === "waiting" ? "Postponed" : worded(card.stage), "info"];
}
