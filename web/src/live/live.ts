import { queries } from "@/api/queries";
import type { Card, Mode, Schemas } from "@/api/types";
import { createStore } from "@/store";

const MAX_CARDS = 2000;
const MAX_NOTES = 200;

type Live = {
  connection: "connecting" | "live" | "reconnecting";
  cursor?: string;
  position?: number;
  mode?: Mode;
  counts?: Schemas["Counts"];
  /** The cards that changed lately, oldest change first. Lists lay them over their pages. */
  cards: ReadonlyMap<string, Card>;
  notes: ReadonlyMap<string, Schemas["Progress"]["notes"][number]>;
};

export const UNKNOWN = {
  cursor: undefined,
  position: undefined,
  mode: undefined,
  counts: undefined,
  cards: new Map(),
  notes: new Map(),
};

export const [live, useLive] = createStore<Live>({ ...UNKNOWN, connection: "connecting" });

export function applyChanges({ cursor, position, mode, counts, cards }: Schemas["Changes"]) {
  live.set({ connection: "live", cursor, position, mode, counts });
  if (!cards.length) return;
  let known = new Map(live.get().cards);
  for (const card of cards) {
    if ((known.get(card.id)?.version ?? 0) > card.version) continue;
    known.delete(card.id);
    known.set(card.id, card);
  }
  if (known.size > MAX_CARDS) {
    // Pages that are fetched from now on hold the changes that are dropped here.
    known = new Map([...known].slice(-MAX_CARDS / 2));
    queries.invalidateQueries({ queryKey: ["cards"] });
  }
  live.set({ cards: known });
}

export function applyProgress({ notes }: Schemas["Progress"]) {
  const all = [...live.get().notes, ...notes.map((note) => [note.run, note] as const)];
  live.set({ notes: new Map(all.slice(-MAX_NOTES)) });
}
