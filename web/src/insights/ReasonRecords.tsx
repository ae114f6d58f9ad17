import { Link } from "wouter";
import type { Schemas } from "@/api/types";
import { count, counted, share } from "@/format/numbers";
import { worded } from "@/format/words";
import { useMay } from "@/session/session";
import { Panel } from "@/ui/Panel";
import { Proportions, Swatch } from "@/ui/Proportions";

type Record = Schemas["ReasonRecord"];

const decided = (r: Record) => r.approved + r.edited + r.revised + r.rejected;

const FATES: [label: string, colour: string, of: (record: Record) => number][] = [
  ["Approved unchanged", "bg-accent", (record) => record.approved],
  ["Edited or sent back", "bg-amber", (record) => record.edited + record.revised],
  ["Rejected", "bg-bad", (record) => record.rejected],
  ["Undecided", "bg-edge", (record) => record.raised - decided(record)],
];

export function ReasonRecords({ reasons }: { reasons: Record[] }) {
  return (
    <Panel title="Reasons for review">
      {reasons.length ? (
        <>
          <ul className="space-y-3.5">
            {reasons.map((record) => (
              <Reason key={record.code} record={record} />
            ))}
          </ul>
          <p className="flex flex-wrap gap-x-4 gap-y-1 border-t pt-3 text-xs text-muted">
            {FATES.map(([label, colour]) => (
              <span key={label}>
                <Swatch colour={colour} />
                {label}
              </span>
            ))}
          </p>
        </>
      ) : (
        <p className="text-muted">No draft has had to wait for a person.</p>
      )}
    </Panel>
  );
}

function Reason({ record }: { record: Record }) {
  const { code, raised, approved, suggestion } = record;
  const inWords = FATES.map(([label, , of]) => `${label}: ${count(of(record))}`).join(", ");
  return (
    <li className="space-y-1.5">
      <p className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="font-medium">{worded(code)}</span>
        <span className="text-xs text-muted">
          {counted(raised, "review")} ·{" "}
          {decided(record)
            ? `${share(approved, decided(record))} of those decided approved unchanged`
            : "none decided"}
        </span>
      </p>
      <div role="img" aria-label={inWords} title={inWords}>
        <Proportions parts={FATES.map(([, colour, of]) => [of(record), colour])} />
      </div>
      {suggestion && <Suggestion {...suggestion} />}
    </li>
  );
}

function Suggestion({ setting, value, saves }: Schemas["Suggestion"]) {
  const name = setting === "discount" ? "An automatic discount" : "A minimum confidence";
  return (
    <p className="rounded-lg bg-accent-soft px-3 py-2">
      {name} of {value} would have saved {counted(saves, "review")}.{" "}
      {useMay("manager") && (
        <Link href={`/settings/policy?${new URLSearchParams({ setting, value })}`} className="link">
          Try it in the policy
        </Link>
      )}
    </p>
  );
}
