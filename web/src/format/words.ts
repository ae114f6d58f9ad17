import type { Mode, Stage } from "@/api/types";

/** A code such as `discount_over_limit` or `lead.received`, as words. */
export const worded = (code: string) =>
  code.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());

export const sender = (who: { name: string; email: string }) =>
  who.name || who.email || "Erased person";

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
