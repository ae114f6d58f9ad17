import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, jsonLines, STREAMED } from "@/api/client";
import type { operations } from "@/api/schema";
import type { Schemas } from "@/api/types";

const MAX_BYTES = 100_000_000;
const MAX_REMARKS = 1000;

export type Report = Schemas["FileReport"];
export type Hints = operations["import_file" | "start_leads_from_file"]["parameters"]["query"];
export type Upload = { file: File; leads: boolean; hints: Hints; dryRun: boolean };

type Step = {
  done: number;
  rows: number;
  remarks: Schemas["Remark"][];
  report?: Report;
  problem?: string;
};

/** Sends a file, follows its progress, and gives the report with its remarks. */
export function useUpload() {
  const [progress, setProgress] = useState<Step>();
  const upload = useMutation({
    onMutate: () => setProgress(undefined),
    mutationFn: async ({ file, leads, hints, dryRun }: Upload): Promise<Report> => {
      if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 100 MB. Split it.`);
      const call = api.POST(leads ? "/v1/lead-files" : "/v1/imports", {
        params: { query: { ...hints, name: file.name, dry_run: dryRun } },
        body: "",
        bodySerializer: () => file,
        parseAs: STREAMED.parseAs,
        headers: { ...STREAMED.headers, "Content-Type": "application/octet-stream" },
      });
      let remarks: Step["remarks"] = [];
      let total = 0;
      for await (const step of jsonLines<Step>(call)) {
        total += step.remarks.length;
        remarks = refusalsFirst(remarks.concat(step.remarks)).slice(0, MAX_REMARKS);
        if (step.problem) throw new Error(step.problem);
        if (step.report) return { ...step.report, remarks, more_remarks: total - remarks.length };
        setProgress(step);
      }
      throw new Error("The upload broke off. Sending the file again duplicates nothing.");
    },
  });
  return { ...upload, progress };
}

const refusalsFirst = (remarks: Step["remarks"]) =>
  remarks.sort((a, b) => Number(b.level === "refused") - Number(a.level === "refused"));
