import type { ReactNode } from "react";
import { TONES, type Tone } from "./tones";

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={`rounded-lg px-3 py-2 whitespace-pre-line ${TONES[tone]}`}
    >
      {children}
    </div>
  );
}

export const Refusal = ({ error }: { error: Error | null }) =>
  error && <Notice tone="bad">{error.message}</Notice>;
