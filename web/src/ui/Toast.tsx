import { createStore } from "@/store";

const [shown, useShown] = createStore({ text: "" });
let timer: number | undefined;

export function toast(text: string) {
  shown.set({ text });
  clearTimeout(timer);
  timer = setTimeout(() => shown.set({ text: "" }), 5000);
}

export function Toast() {
  const text = useShown((state) => state.text);
  return (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-4 top-16 z-30 flex justify-center"
    >
      {text && (
        <p className="min-w-0 rounded-lg bg-ink px-4 py-2 text-canvas shadow-lg motion-safe:animate-arrive">
          {text}
        </p>
      )}
    </div>
  );
}
