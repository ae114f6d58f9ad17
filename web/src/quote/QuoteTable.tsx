import type { Quote } from "@/api/types";
import { money, price } from "@/format/money";
import { count, counted, percent } from "@/format/numbers";
import { Badge } from "@/ui/Badge";
import { Panel } from "@/ui/Panel";

export function QuoteTable({ quote }: { quote: Quote }) {
  const { currency } = quote;
  const sums: [string, number][] = [
    ["Subtotal", quote.subtotal],
    [`Discount (${percent(quote.discount_bps)})`, -quote.discount],
    ["Shipping", quote.shipping],
    ...quote.taxes.map((tax): [string, number] => [`Tax (${percent(tax.rate_bps)})`, tax.amount]),
  ];
  return (
    <Panel title="Quote" aside={counted(quote.lines.length, "line")}>
      <table className="ledger">
        <thead>
          <tr>
            <th>Product</th>
            <th className="text-right">Quantity</th>
            <th className="text-right">Amount</th>
          </tr>
        </thead>
        <tbody>
          {quote.lines.map((line) => (
            <tr key={line.sku}>
              <td>
                {line.name}
                <div className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
                  {line.sku}
                  {line.account_price && <Badge tone="info">Account price</Badge>}
                  {line.stock !== null && line.stock < line.quantity && (
                    <Badge tone="warn">{count(Math.max(line.stock, 0))} in stock</Badge>
                  )}
                </div>
              </td>
              <td className="text-right whitespace-nowrap">
                {count(line.quantity)} × {price(line.unit_price, currency)}
              </td>
              <td className="text-right">{money(line.amount, currency)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot className="border-t text-right [&_tr>*]:py-1">
          {sums.map(
            ([label, amount]) =>
              amount !== 0 && (
                <tr key={label}>
                  <th colSpan={2} scope="row" className="font-normal text-muted">
                    {label}
                  </th>
                  <td className="whitespace-nowrap">{money(amount, currency)}</td>
                </tr>
              ),
          )}
          <tr className="text-base font-semibold">
            <th colSpan={2} scope="row" className="font-semibold">
              Total
            </th>
            <td>{money(quote.total, currency)}</td>
          </tr>
        </tfoot>
      </table>
    </Panel>
  );
}
