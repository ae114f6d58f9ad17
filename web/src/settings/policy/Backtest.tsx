import { Link } from "wouter";
import type { Schemas } from "@/api/types";
import { count, counted } from "@/format/numbers";
import { worded } from "@/format/words";
import { Button } from "@/ui/Button";
import { Check } from "@/ui/Field";
import { Figure } from "@/ui/Figures";
import { Notice, Refusal } from "@/ui/Notice";
import { Panel } from "@/ui/Panel";
import type { useBacktest } from "./useBacktest";

export function Backtest({ backtest }: { backtest: ReturnType<typeof useBacktest> }) {
  const { result, error, busy, read, asAuto, setAsAuto, readAll } = backtest;
  const state = busy
    ? `Replaying… ${read ? count(read) : ""}`
    : result && `${counted(result.replayed, "proposal")} replayed`;
  return (
    <Panel title="Backtest" aside={<span role="status">{state}</span>}>
      <p className="text-muted">How past proposals would have fared under this text.</p>
      <Refusal error={error} />
      {result && !error && <Result result={result} />}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Check
          label="As if every run had come in auto mode"
          checked={asAuto}
          onChange={(event) => setAsAuto(event.target.checked)}
        />
        {readAll && <Button onClick={readAll}>Replay older runs too</Button>}
      </div>
    </Panel>
  );
}

function Result({ result }: { result: Schemas["Backtest"] }) {
  const { differences, changed, reviewed_by_mode, reviewed_as_file, saved_by_mode } = result;
  return (
    <>
      <dl className="grid grid-cols-3 gap-3 rounded-lg bg-canvas p-3">
        <Figure label="Reviews before">{count(result.reviews_before)}</Figure>
        <Figure label="Saved">{count(result.reviews_saved)}</Figure>
        <Figure label="Added">{count(result.reviews_added)}</Figure>
      </dl>
      {saved_by_mode > 0 && (
        <Notice tone="info">
          Auto mode alone saves {counted(saved_by_mode, "review")}. This policy then saves{" "}
          {count(result.saved_by_policy)} and adds {count(result.added_by_policy)}.
        </Notice>
      )}
      {reviewed_by_mode > 0 && (
        <Notice tone="info">
          {counted(reviewed_by_mode, "proposal")} would wait under any policy, because of the mode.
        </Notice>
      )}
      {reviewed_as_file > 0 && (
        <Notice tone="info">
          {counted(reviewed_as_file, "proposal")} came from a file, and would wait under any policy
          or mode.
        </Notice>
      )}
      <h3 className="eyebrow">
        {changed ? counted(changed, "run") : "No run"} would go differently
        {changed > differences.length && `. These are the newest ${count(differences.length)}`}
      </h3>
      <ul className="max-h-80 overflow-y-auto empty:hidden">
        {differences.map(({ run, who, was, would_be }) => (
          <li key={run} className="border-t py-2">
            <Link href={`/runs/${run}`} className="link">
              {who || run}
            </Link>
            <p className="text-muted">Was: {inWords(was)}</p>
            <p>Would be: {inWords(would_be)}</p>
          </li>
        ))}
      </ul>
    </>
  );
}

function inWords({ route, reasons }: Schemas["Verdict"]) {
  const why = reasons.map(({ code }) => worded(code).toLowerCase()).join(", ");
  return why ? `${route} (${why})` : route;
}
