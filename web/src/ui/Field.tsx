import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { label: string; className?: string };

function Field({ label, className, control }: Labelled & { control: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className={clsx("grid min-w-0 content-start gap-1", className)}>
      <label htmlFor={id} className="eyebrow">
        {label}
      </label>
      {control(id)}
    </div>
  );
}

export function Input({ label, className, ...rest }: Labelled & ComponentProps<"input">) {
  const control = (id: string) => <input id={id} className="control" {...rest} />;
  return <Field {...{ label, className, control }} />;
}

export function Select({ label, className, ...rest }: Labelled & ComponentProps<"select">) {
  const control = (id: string) => (
    <div className="relative">
      <select id={id} className="control appearance-none pr-8" {...rest} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
    </div>
  );
  return <Field {...{ label, className, control }} />;
}

export function TextArea({ label, className, ...rest }: Labelled & ComponentProps<"textarea">) {
  const control = (id: string) => <textarea id={id} className="control leading-6" {...rest} />;
  return <Field {...{ label, className, control }} />;
}

export function Check({ label, ...rest }: { label: string } & ComponentProps<"input">) {
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0" {...rest} />
      {label}
    </label>
  );
}
