import type { Proposal, Run } from "@/api/types";
import { money } from "@/format/money";
import { percent } from "@/format/numbers";
import { useLive } from "@/live/live";
import { Details } from "@/ui/Figures";
import { Notice } from "@/ui/Notice";

/** What an approval lets out, for a last look. */
export function Outgoing({ run, proposal }: { run: Run; proposal: Proposal }) {
  const mode = useLive((state) => state.mode);
  const { to, subject, discount_bps, quote } = proposal;
  return (
    <>
      <Details
        rows={[
          ["To", to],
          ["Subject", subject],
          ["Discount", discount_bps ? percent(discount_bps) : "None"],
          ["Total", quote && money(quote.total, quote.currency)],
        ]}
      />
      {run.shadow ? (
        <Notice tone="info">
          This is a shadow run: your decision is recorded, and no mail leaves.
        </Notice>
      ) : (
        (mode === "stopped" || mode === "shadow") && (
          <Notice tone="info">The mail is held for as long as the mode is {mode}.</Notice>
        )
      )}
    </>
  );
}
