import { FileSpreadsheet, Upload as UploadIcon } from "lucide-react";
import { useState } from "react";
import { count, counted } from "@/format/numbers";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Empty } from "@/ui/Empty";
import { Refusal } from "@/ui/Notice";
import { Panel } from "@/ui/Panel";
import { HintsForm, withLabels } from "./HintsForm";
import { Summary } from "./Summary";
import { type Report, type Upload, useUpload } from "./useUpload";

const PURPOSES = [
  [false, "Import records"],
  [true, "Answer leads"],
] as const;

/** Every choice starts a dry run, and only what the last one showed can be carried out. */
export function Files() {
  const [chosen, setChosen] = useState<Partial<Upload> & Pick<Upload, "leads" | "hints">>({
    leads: false,
    hints: {},
  });
  const upload = useUpload();
  const { data: report, variables, progress } = upload;
  const tryOut = (changes: Partial<Upload>) => {
    const { file, ...next } = { ...chosen, ...changes };
    setChosen({ file, ...next });
    if (file) upload.mutate({ ...next, file, dryRun: true });
  };
  // Options are for one file: its encoding would garble the next.
  const [attempt, setAttempt] = useState(0);
  const startOver = (changes: Partial<Upload>) => {
    setAttempt(attempt + 1);
    tryOut({ ...changes, hints: {} });
  };
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[24rem_minmax(0,1fr)]">
      <Panel title="Upload a file">
        <fieldset disabled={upload.isPending} className="min-w-0 space-y-3">
          <Choice<boolean>
            label="Purpose"
            options={PURPOSES}
            value={chosen.leads}
            onChange={(leads) => startOver({ leads })}
          />
          <p className="text-muted">
            {chosen.leads
              ? "Each new lead in the file starts a run, and each of those waits for a review."
              : "A CRM export, a price list, stock or a do-not-contact list. It starts no run."}
          </p>
          <label className="relative grid justify-items-center gap-1 rounded-lg border border-dashed border-edge p-6 text-center outline-accent hover:bg-canvas has-focus-visible:outline-2">
            <UploadIcon className="mb-1 size-5 text-muted" />
            <span className="font-medium wrap-anywhere">
              {chosen.file?.name ?? "Choose a file, or drop it here"}
            </span>
            <span className="text-xs text-muted">CSV or xlsx, up to 100 MB</span>
            <input
              type="file"
              className="absolute inset-0 size-full cursor-pointer opacity-0"
              onChange={({ target }) => {
                if (target.files?.[0]) startOver({ file: target.files[0] });
                // So that the same file, once mended, can be chosen again.
                target.value = "";
              }}
            />
          </label>
          {chosen.file && (
            <HintsForm key={attempt} leads={chosen.leads} onApply={(hints) => tryOut({ hints })} />
          )}
        </fieldset>
      </Panel>
      <Panel
        title={report ? (report.dry_run ? "Dry run: nothing is stored yet" : "Done") : "Summary"}
      >
        <Refusal error={upload.error && new Error(withLabels(upload.error.message))} />
        {upload.isIdle && (
          <Empty icon={FileSpreadsheet} title="A dry run comes first">
            You see what would become of every row before anything is stored.
          </Empty>
        )}
        {upload.isPending && (
          <label className="grid gap-2 text-muted">
            {progress ? `${count(progress.done)} of ${counted(progress.rows, "row")}` : "Reading…"}
            <progress className="w-full" value={progress?.done} max={progress?.rows} />
          </label>
        )}
        {report && <Summary report={report} />}
        {report?.dry_run && variables && (
          <Button look="primary" onClick={() => upload.mutate({ ...variables, dryRun: false })}>
            {promise(report, variables.leads)}
          </Button>
        )}
      </Panel>
    </div>
  );
}

function promise({ outcomes = {} }: Report, leads: boolean) {
  const { started = 0, created = 0, updated = 0, unchanged = 0 } = outcomes;
  return leads
    ? `Start ${counted(started, "run")}`
    : `Import ${counted(created + updated + unchanged, "row")}`;
}
