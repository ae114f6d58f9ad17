import { count, counted } from "@/format/numbers";
import { worded } from "@/format/words";
import { Badge } from "@/ui/Badge";
import { Details, Figure } from "@/ui/Figures";
import { Notice } from "@/ui/Notice";
import { Proportions } from "@/ui/Proportions";
import { withLabels } from "./HintsForm";
import type { Report } from "./useUpload";

const COLOURS: Record<string, string> = {
  created: "bg-accent",
  started: "bg-accent",
  updated: "bg-info",
  skipped: "bg-amber",
  refused: "bg-bad",
};
const PLANNED: Record<string, string> = {
  created: "To create",
  started: "To start",
  updated: "To update",
};
const LEVELS = { refused: "bad", skipped: "warn", warning: "plain" } as const;

const colour = (outcome: string) => COLOURS[outcome] ?? "bg-edge";

/** How a file was understood, and what became of every row. */
export function Summary({ report }: { report: Report }) {
  const { remarks = [], more_remarks, opt_outs } = report;
  const outcomes = Object.entries(report.outcomes ?? {});
  const skipped = Object.entries(report.skipped ?? {}).map(([why, n]) => `${why}: ${count(n)}`);
  const label = (outcome: string) => (report.dry_run && PLANNED[outcome]) || worded(outcome);
  return (
    <>
      <dl className="flex flex-wrap gap-x-8 gap-y-3">
        <Figure label="Rows">{count(report.rows)}</Figure>
        {outcomes.map(([outcome, rows]) => (
          <Figure key={outcome} label={label(outcome)} colour={colour(outcome)}>
            {count(rows)}
          </Figure>
        ))}
      </dl>
      <Proportions parts={outcomes.map(([outcome, rows]) => [rows, colour(outcome)])} />
      {report.outcomes?.started && !Object.values(report.columns).includes("message") && (
        <Notice tone="warn">
          No message column was found, so no draft can answer what its lead wrote.
          {report.properties.length > 0 &&
            ` Not recognised: ${report.properties.join(", ")}. Name one under Options, as HEADER=message.`}
        </Notice>
      )}
      <Details
        rows={[
          ["Read as", `${worded(report.kind)} (${report.format})`],
          ["Columns", <Columns key="columns" columns={report.columns} />],
          ["Kept as text", report.properties.join(", ")],
          ["Not used", report.unused.join(", ")],
          ["Sheets not read", report.other_sheets.join(", ")],
          ["Skipped", skipped.join("; ")],
          ["New opt-outs", opt_outs && count(opt_outs)],
        ]}
      />
      {remarks.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul tabIndex={0} aria-label="Remarks" className="max-h-72 overflow-y-auto">
          {remarks.map(({ line, level, reason }) => (
            <li key={line + reason} className="flex items-baseline gap-3 border-t py-1.5">
              <span className="shrink-0 text-muted tabular-nums">Line {line}</span>
              <span className="min-w-0 grow">{withLabels(reason)}</span>
              <Badge tone={LEVELS[level]}>{worded(level)}</Badge>
            </li>
          ))}
        </ul>
      )}
      {!!more_remarks && (
        <p className="text-muted">
          And {counted(more_remarks, "more remark")}. The command line lists them all.
        </p>
      )}
    </>
  );
}

function Columns({ columns }: Pick<Report, "columns">) {
  return (
    <span className="flex flex-wrap gap-1">
      {Object.entries(columns).map(([header, field]) => (
        <Badge key={header}>
          {header} → {field}
        </Badge>
      ))}
    </span>
  );
}
