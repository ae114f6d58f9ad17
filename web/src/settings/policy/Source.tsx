import clsx from "clsx";

type Props = { text: string; onChange?: (text: string) => void; wrong: number[]; found?: number };

const reveal = (line: HTMLElement | null) =>
  void requestAnimationFrame(() => line?.scrollIntoView({ block: "center" }));

/** A text area over a hidden copy of its lines, which numbers and marks them however they wrap. */
export function Source({ text, onChange, wrong, found }: Props) {
  const lines = text.split("\n").map((line, place) => ({ line, number: place + 1 }));
  return (
    <div className="max-h-[62dvh] overflow-y-auto rounded-lg border border-edge font-mono text-[13px]/5 -outline-offset-1 outline-accent has-focus-visible:outline-2">
      <div className="relative py-2">
        {lines.map(({ line, number }) => (
          <div
            key={number}
            aria-hidden
            ref={number === found ? reveal : null}
            className={clsx(
              "flex pr-3",
              wrong.includes(number) ? "bg-bad-soft" : number === found && "bg-accent-soft",
            )}
          >
            <span className="w-11 shrink-0 pr-3 text-right text-muted">{number}</span>
            <span className="invisible min-w-0 whitespace-pre-wrap">{line}</span>
          </div>
        ))}
        <textarea
          aria-label="The document, in YAML"
          spellCheck={false}
          autoCapitalize="off"
          readOnly={!onChange}
          value={text}
          onChange={(event) => onChange?.(event.target.value)}
          className="absolute inset-0 size-full resize-none overflow-hidden py-2 pr-3 pl-11 outline-none"
        />
      </div>
    </div>
  );
}
