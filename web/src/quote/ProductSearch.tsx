import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { answer, api } from "@/api/client";
import type { Schemas } from "@/api/types";
import { price } from "@/format/money";
import { Refusal } from "@/ui/Notice";
import { useSettled } from "@/ui/useSettled";

type Props = { taken: string[]; onChoose: (product: Schemas["ListedProduct"]) => void };

export function ProductSearch({ taken, onChoose }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [words, setWords] = useState("");
  const q = useSettled(words.trim());
  const found = useQuery({
    queryKey: ["products", q],
    queryFn: () => answer(api.GET("/v1/products", { params: { query: { q, limit: 8 } } })),
    enabled: !!q,
  });
  const products = found.data?.products.filter(({ sku }) => !taken.includes(sku));
  return (
    <>
      <input
        ref={input}
        aria-label="Add a product"
        placeholder="Add a product, by name or SKU"
        maxLength={200}
        className="control"
        value={words}
        onChange={(event) => setWords(event.target.value)}
      />
      <Refusal error={found.error} />
      {words && products && (
        <ul className="rounded-lg border p-1">
          {products.map((product) => (
            <li key={product.sku}>
              <button
                type="button"
                className="flex w-full justify-between gap-3 rounded-md px-2 py-1.5 text-left hover:bg-sunken"
                onClick={() => {
                  onChoose(product);
                  setWords("");
                  input.current?.focus();
                }}
              >
                <span>
                  {product.name} <span className="text-xs text-muted">{product.sku}</span>
                </span>
                {product.unit_price && product.currency && (
                  <span className="tabular-nums">
                    {price(product.unit_price, product.currency)}
                  </span>
                )}
              </button>
            </li>
          ))}
          {!products.length && (
            <li className="px-2 py-1.5 text-muted">No other product matches.</li>
          )}
        </ul>
      )}
    </>
  );
}
