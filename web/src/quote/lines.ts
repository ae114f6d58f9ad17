import type { Run } from "@/api/types";

const MAX_QUANTITY = 1_000_000;

/** A line as it is being typed. */
export type Line = { sku: string; name: string; quantity: string };

export function linesOf(run: Run): Line[] {
  const lines = (run.proposal?.quote ?? run.priced?.quote ?? run.intent)?.lines ?? [];
  return lines.map((line) => ({ name: line.sku, ...line, quantity: String(line.quantity) }));
}

export const isQuantity = (text: string) =>
  /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_QUANTITY;

/** The lines for the API, if every quantity is one. */
export const asItems = (lines: Line[]) =>
  lines.every((line) => isQuantity(line.quantity))
    ? lines.map(({ sku, quantity }) => ({ sku, quantity: Number(quantity) }))
    : undefined;
