import type { Fact } from "@/api/types";

/** A fact, and the CRM record that it comes from. */
export function FactText({ fact }: { fact: Fact }) {
  return (
    <>
      <p>{fact.text}</p>
      <p className="text-xs text-muted">{fact.source}</p>
    </>
  );
}
