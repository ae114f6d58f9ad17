import type { Fact } from "@/api/types";

/** The CRM record that a fact comes from. */
export function Origin({ fact }: { fact: Fact }) {
  return <span className="text-xs text-muted">{fact.source}</span>;
}
