import type { Schemas } from "@/api/types";

export type Place = { column: number; row: number };

/** A tree from the first node: a column for each hop, a row for each leaf, and parents between. */
export function layOut({ nodes, edges }: Schemas["Graph"]) {
  const neighbours = (id: string) =>
    edges.flatMap(({ source, target }) => (source === id ? target : target === id ? source : []));
  const children = new Map<string, string[]>();
  const places = new Map<string, Place>();
  let rows = 0;

  function grow(root: string) {
    const queue = [root];
    children.set(root, []);
    for (const id of queue) {
      const found = [...new Set(neighbours(id))].filter((other) => !children.has(other));
      children.set(id, found);
      for (const child of found) children.set(child, []);
      queue.push(...found);
    }
  }

  function place(id: string, column: number): number {
    const below = (children.get(id) ?? []).map((child) => place(child, column + 1));
    const row = below.length ? (Math.min(...below) + Math.max(...below)) / 2 : rows++;
    places.set(id, { column, row });
    return row;
  }

  for (const { id } of nodes) {
    if (places.has(id)) continue;
    grow(id);
    place(id, 0);
  }
  const columns = Math.max(...[...places.values()].map(({ column }) => column)) + 1;
  return { places, rows, columns };
}
