import type { InboxKind, Schemas } from "@/api/types";

export const WAITING: InboxKind[] = [
  "review",
  "unknown",
  "refused",
  "reply",
  "failed",
  "declined",
  "opt_out",
  "complaint",
];
export const CLOSED: InboxKind[] = ["expired", "disqualified"];

export const countOf = (kinds: InboxKind[], counts?: Schemas["Counts"]) =>
  kinds.reduce((sum, kind) => sum + (counts?.inbox[kind] ?? 0), 0);
