/** One bar, split by amount. It only illustrates figures that stand beside it. */
export function Proportions({ parts }: { parts: [amount: number, colour: string][] }) {
  const whole = parts.reduce((sum, [amount]) => sum + amount, 0);
  return (
    <div className="flex h-2 gap-px overflow-hidden rounded-full bg-sunken">
      {parts.map(
        ([amount, colour]) =>
          amount > 0 && (
            <div key={colour} className={`min-w-1 ${colour}`} style={{ flex: amount / whole }} />
          ),
      )}
    </div>
  );
}

export const Swatch = ({ colour }: { colour: string }) => (
  <span className={`mr-1.5 inline-block size-2 rounded-full ${colour}`} />
);
