import clsx from "clsx";
import { type ReactNode, useId } from "react";

type Props = { title: string; aside?: ReactNode; className?: string; children: ReactNode };

export function Panel({ title, aside, className, children }: Props) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={clsx("panel space-y-3 p-4", className)}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {aside && <div className="text-xs text-muted">{aside}</div>}
      </div>
      {children}
    </section>
  );
}
