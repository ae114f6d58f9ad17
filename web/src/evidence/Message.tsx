import type { Run } from "@/api/types";
import { count } from "@/format/numbers";
import { Details } from "@/ui/Figures";
import { Panel } from "@/ui/Panel";
import { When } from "@/ui/When";

/** The request, in the sender's own words. */
export function Message({ run }: { run: Run }) {
  const { subject, message, lines, earlier, properties } = run.request;
  const ordered = lines.map(({ sku, quantity }) => `${count(quantity)} × ${sku}`);
  const text = [subject, message, ordered.join("\n")].filter(Boolean).join("\n\n");
  const extras = Object.entries(properties);
  return (
    <Panel
      title={run.trigger ? "Why now" : "What they wrote"}
      aside={<When time={run.created_at} />}
    >
      {text ? (
        <Quoted text={text} />
      ) : (
        <p className="text-muted">{run.erased ? "It was erased." : "They left no message."}</p>
      )}
      {earlier.length > 0 && (
        <details>
          <summary>Earlier in the thread</summary>
          <Quoted text={earlier.join("\n\n")} />
        </details>
      )}
      {extras.length > 0 && (
        <details>
          <summary>Other fields</summary>
          <Details rows={extras} />
        </details>
      )}
    </Panel>
  );
}

function Quoted({ text }: { text: string }) {
  return (
    <blockquote
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-64 overflow-y-auto border-l-2 border-edge pl-3 whitespace-pre-wrap"
    >
      {text}
    </blockquote>
  );
}
