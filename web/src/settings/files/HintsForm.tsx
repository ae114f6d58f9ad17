import { Button } from "@/ui/Button";
import { Check, Input, Select, TextArea } from "@/ui/Field";
import type { Hints } from "./useUpload";

const LABELS: Record<string, string> = {
  dates: "Dates",
  decimal: "Decimal mark",
  sheet: "Worksheet",
  encoding: "Encoding",
  kind: "Kind of record",
  map: "Columns",
};

/** The API's advice names the command line's options, which are fields here. */
export const withLabels = (advice: string) =>
  advice.replace(/--(\w+)/g, (flag, name) => (LABELS[name] ? `Options › ${LABELS[name]}` : flag));

type Props = { leads: boolean; onApply: (hints: Hints) => void };

/** What a person can settle when a file leaves it open. */
export function HintsForm({ leads, onApply }: Props) {
  return (
    <details open>
      <summary>Options</summary>
      <form
        className="grid grid-cols-2 gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          const given = [...new FormData(event.currentTarget)].filter(([, value]) => value);
          const { map, ...hints } = Object.fromEntries(given);
          const pairs = String(map ?? "").split("\n");
          onApply({ ...hints, map: pairs.filter((pair) => pair.trim()) });
        }}
      >
        <Select label="Dates" name="dates">
          <option value="">From the file</option>
          <option value="day-first">Day first</option>
          <option value="month-first">Month first</option>
        </Select>
        <Select label="Decimal mark" name="decimal">
          <option value="">From the file</option>
          <option value="point">Point</option>
          <option value="comma">Comma</option>
        </Select>
        <Input label="Worksheet" name="sheet" placeholder="From the file" />
        <Input label="Encoding" name="encoding" placeholder="UTF-8" list="encodings" />
        <datalist id="encodings">
          <option value="windows-1252">Western Europe and the Americas</option>
          <option value="windows-1250">Central Europe</option>
          <option value="windows-1254">Turkish</option>
          <option value="utf-16">Excel's Unicode Text</option>
        </datalist>
        <div className="col-span-2 space-y-3">
          {leads ? (
            <Check label="Also closed, converted and contacted leads" name="all" value="true" />
          ) : (
            <Input label="Kind of record" name="kind" placeholder="Such as accounts or products" />
          )}
          <TextArea label="Columns, one a line" name="map" rows={2} placeholder="Firma=company" />
          <Button type="submit">Apply</Button>
        </div>
      </form>
    </details>
  );
}
