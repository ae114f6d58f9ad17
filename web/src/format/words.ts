import type { Mode, Stage } from "@/api/types";

/** A code such as `discount_over_limit` or `lead.received`, as words. */
export const worded = (code: string) =>
  code.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());

export const ending = (outcome: string) =>
  outcome === "captured" ? "Sent to the test inbox" : worded(outcome);

export const sender = (who: { name: string; email: string }) =>
  who.name || who.email || "Erased person";

const ROUTINE = ["review_mode", "shadow_run", "from_file", "quote_not_automatic"];

/** Orders the codes of reasons, so that what is particular to a run is read first. */
export const routineLast = (a: string, b: string) =>
  Number(ROUTINE.includes(a)) - Number(ROUTINE.includes(b));

export const STAGES: Stage[] = [
  "queued",
  "research",
  "drafting",
  "gate",
  "review",
  "delivery",
  "done",
];

export const MODES: Record<Mode, string> = {
  shadow: "Agents draft and people may judge, but a run that arrives now never sends anything.",
  review: "Every mail waits for a person.",
  auto: "A mail leaves by itself, unless the policy gives a reason for a person to look.",
  stopped: "Requests are stored. No agent works, and nothing is sent.",
};
