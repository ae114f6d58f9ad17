import type { ReactNode } from "react";
import { Swatch } from "./Proportions";

type Props = { label: string; colour?: string; about?: string; children: ReactNode };

/** Goes within a `<dl>`. */
export function Figure({ label, colour, about, children }: Props) {
  return (
    <div className="min-w-0">
      <dt className="eyebrow">
        {colour && <Swatch colour={colour} />}
        {label}
      </dt>
      <dd className="text-xl font-semibold tracking-tight tabular-nums">{children}</dd>
      {about && <dd className="mt-0.5 text-xs text-muted">{about}</dd>}
    </div>
  );
}

/** Names and values, of which the empty ones are left out. */
export function Details({ rows }: { rows: [name: string, value: ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1.5">
      {rows.map(
        ([name, value]) =>
          !!value && (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
