import { moment, relative } from "@/format/time";
import { createStore } from "@/store";

const [clock, useClock] = createStore({ now: Date.now() });
setInterval(() => clock.set({ now: Date.now() }), 20_000);

export { useClock };

export function When({ time }: { time: string }) {
  return (
    <time dateTime={time} title={moment(time)} className="whitespace-nowrap">
      {useClock(({ now }) => relative(time, now))}
    </time>
  );
}
