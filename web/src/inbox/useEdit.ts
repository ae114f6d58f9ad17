import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Decision, Proposal, Run } from "@/api/types";
import { parsePercent } from "@/format/numbers";
import { asItems, linesOf } from "@/quote/lines";
import { useSettled } from "@/ui/useSettled";
import { preview } from "./decisions";

/** A body, with the offer passage in it and the discount which that passage states. */
type Text = Pick<Proposal, "body" | "offer" | "discount_bps">;

/** An edit in progress. The server words the offer and gates the result, as it will on saving. */
export function useEdit(run: Run, proposal: Proposal) {
  const [subject, setSubject] = useState(proposal.subject);
  const [discount, setDiscount] = useState(String(proposal.discount_bps / 100));
  const [lines, setLines] = useState(() => linesOf(run));
  const [typed, setTyped] = useState<Text>(proposal);

  const bps = parsePercent(discount);
  const items = asItems(lines);
  const repriced = JSON.stringify(items) !== JSON.stringify(asItems(linesOf(run)));
  const decision: Decision = {
    action: "edit",
    hash: proposal.hash,
    subject,
    body: typed.discount_bps === bps && !repriced ? typed.body : withOffer(typed, proposal.offer),
    discount_bps: proposal.kind === "question" ? undefined : bps,
    lines: repriced ? items : undefined,
  };
  const mistake =
    (bps === undefined && "Write the discount as a number from 0 to 100.") ||
    (!(subject.trim() && typed.body.trim()) && "A mail needs a subject and a message.") ||
    (repriced && !items?.length && "A quote needs a line, and each line a whole quantity.");

  const wanted = JSON.stringify(decision);
  const asked = useSettled(wanted);
  const query = useQuery({
    queryKey: ["preview", run.id, asked],
    queryFn: async () => ({ ...(await preview(run.id, JSON.parse(asked))), of: typed.body }),
    enabled: !mistake && asked === wanted,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const result = query.data;
  const reworded = typed.discount_bps !== bps && result?.of === typed.body && result.proposal;
  const text = reworded || typed;

  return {
    subject,
    setSubject,
    discount,
    setDiscount,
    lines,
    setLines,
    body: text.body,
    setBody: (body: string) => setTyped({ ...text, body }),
    decision,
    repriced,
    result,
    mistake: mistake || query.error?.message,
    /** Whether `result` is of the edit as it now stands. */
    checked: !mistake && asked === wanted && query.isSuccess && !query.isPlaceholderData,
  };
}

/** The server finds the passage to renew by the proposal's own wording of it. */
function withOffer(text: Text, offer: string) {
  if (!text.offer) return text.body;
  return text.body.replace(offer ? text.offer : `${text.offer}\n\n`, () => offer);
}
