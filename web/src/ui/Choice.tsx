import { useId } from "react";

type Props<Value> = {
  label: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: Value;
  onChange: (value: Value) => void;
};

/** One of a few, side by side. */
export function Choice<Value>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset aria-label={label} className="flex rounded-lg bg-sunken p-0.5">
      {options.map(([option, text]) => (
        <label
          key={text}
          className="relative grow rounded-md px-3 py-1.5 text-center font-medium whitespace-nowrap text-muted outline-accent has-checked:bg-surface has-checked:text-ink has-checked:ring-1 has-checked:ring-edge/50 has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            // No form has this id, so the choice stays out of the data of one around it.
            form={name}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
