import { X } from "lucide-react";
import { Button } from "@/ui/Button";
import { isQuantity, type Line } from "./lines";
import { ProductSearch } from "./ProductSearch";

type Props = { lines: Line[]; onChange: (lines: Line[]) => void };

/** A person chooses products and quantities. Prices only ever come from the catalogue. */
export function LinesEditor({ lines, onChange }: Props) {
  const setQuantity = (line: Line, quantity: string) =>
    onChange(lines.map((each) => (each === line ? { ...line, quantity } : each)));
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="eyebrow mb-1">Lines</legend>
      {lines.map((line) => (
        <div key={line.sku} className="flex items-center gap-3">
          <input
            aria-label={`Quantity of ${line.name}`}
            aria-invalid={!isQuantity(line.quantity)}
            inputMode="numeric"
            className="control w-24 shrink-0 text-right"
            value={line.quantity}
            onChange={(event) => setQuantity(line, event.target.value.trim())}
          />
          <p className="min-w-0 grow">
            {line.name} <span className="text-xs text-muted">{line.sku}</span>
          </p>
          <Button
            look="quiet"
            aria-label={`Remove ${line.name}`}
            onClick={() => onChange(lines.filter((each) => each !== line))}
          >
            <X />
          </Button>
        </div>
      ))}
      <ProductSearch
        taken={lines.map((line) => line.sku)}
        onChoose={({ sku, name }) => onChange([...lines, { sku, name, quantity: "1" }])}
      />
    </fieldset>
  );
}
