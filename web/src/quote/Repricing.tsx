import type { Quote } from "@/api/types";
import { money, price } from "@/format/money";
import { count, percent } from "@/format/numbers";
import { Panel } from "@/ui/Panel";

/** How a quote differs from the one that a person saw before. */
export function Repricing({ before, after }: { before?: Quote | null; after: Quote | null }) {
  if (!before || !after) return null;
  const [was, now] = [terms(before), terms(after)];
  const names = new Set([...was.keys(), ...now.keys()]);
  const changed = [...names].filter((name) => was.get(name) !== now.get(name));
  if (!changed.length) return null;
  const total = (quote: Quote) => money(quote.total, quote.currency);
  return (
    <Panel title="What changed since the last review">
      <table className="ledger">
        <thead>
          <tr>
            <th>Term</th>
            <th className="text-right">Before</th>
            <th className="text-right">Now</th>
          </tr>
        </thead>
        <tbody>
          {changed.map((name) => (
            <Row key={name} name={name} was={was.get(name)} now={now.get(name)} />
          ))}
          <Row name="Total" was={total(before)} now={total(after)} />
        </tbody>
      </table>
    </Panel>
  );
}

function Row({ name, was = "–", now = "–" }: { name: string; was?: string; now?: string }) {
  return (
    <tr>
      <td>{name}</td>
      <td className="text-right whitespace-nowrap text-muted">{was}</td>
      <td className="text-right font-medium whitespace-nowrap">{now}</td>
    </tr>
  );
}

function terms({ lines, currency, discount_bps, shipping, tax }: Quote) {
  return new Map([
    ...lines.map(({ name, sku, quantity, unit_price }): [string, string] => [
      `${name} (${sku})`,
      `${count(quantity)} × ${price(unit_price, currency)}`,
    ]),
    ["Discount", percent(discount_bps)],
    ["Shipping", money(shipping, currency)],
    ["Tax", money(tax, currency)],
  ]);
}
