import { answer, api, Problem } from "@/api/client";
import { queries } from "@/api/queries";
import type { Schemas } from "@/api/types";
import { signOut } from "@/session/session";
import { applyChanges, applyProgress, live, UNKNOWN } from "./live";

/** The server sends something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;
const CLOSED = { badCursor: 4400, badToken: 4401, role: 4403, voidCursor: 4409 };

/** Takes a snapshot, and then follows every change after it until `signal` aborts. */
export async function follow(token: string, signal: AbortSignal) {
  live.set({ ...UNKNOWN, connection: "connecting" });
  let failures = 0;
  while (!signal.aborted) {
    const code = await snapshot(signal).then(
      () => listen(token, signal),
      (error) => (error instanceof Problem ? 4000 + error.status : undefined),
    );
    if (signal.aborted) return;
    if (code === CLOSED.badToken) return signOut("Your session has ended.");
    if (code === CLOSED.role)
      return signOut("The dashboard needs the viewer role or a higher one.");
    if (code === CLOSED.voidCursor || code === CLOSED.badCursor) {
      live.set(UNKNOWN);
      queries.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== "tenant" });
    }
    failures = live.get().connection === "live" ? 0 : failures + 1;
    live.set({ connection: "reconnecting" });
    const pause = Math.min(250 * 2 ** failures, 8000) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

async function snapshot(signal: AbortSignal) {
  if (live.get().cursor) return;
  const { cursor, position, mode, counts } = await answer(
    api.GET("/v1/views/board", { params: { query: { limit: 1 } }, signal }),
  );
  live.set({ cursor, position, mode, counts });
}

/** Resolves when the socket ends, with the server's close code if there is one. */
function listen(token: string, signal: AbortSignal) {
  return new Promise<number | undefined>((resolve) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/v1/stream`);
    const end = (event?: Event) => {
      clearTimeout(silence);
      signal.removeEventListener("abort", end);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve(event instanceof CloseEvent ? event.code : undefined);
    };
    let silence = setTimeout(end, SILENCE_MS);
    signal.addEventListener("abort", end);
    socket.onclose = end;
    socket.onopen = () => socket.send(JSON.stringify({ token, cursor: live.get().cursor }));
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
      if (live.get().connection === "reconnecting") {
        queries.refetchQueries({ type: "active", predicate: ({ state }) => !!state.error });
      }
      const message: Schemas["Changes" | "Progress"] = JSON.parse(data);
      if (message.type === "changes") applyChanges(message);
      else applyProgress(message);
    };
  });
}
