import type { Embedder } from "./embedder.ts";
import type { Store } from "./stores/store.ts";
import { dot, normalise } from "./vector-table.ts";

/** About what a model's window holds. The Python tool embeds no more of a long chunk. */
const WINDOW_CHARACTERS = 1100;

/**
 * Whether `embedder` gives again, to within `cosine`, a vector that the index holds. A name cannot tell:
 * one model goes by several, and a folder's can change.
 */
export async function reproduces(embedder: Embedder, store: Store, cosine: number): Promise<boolean> {
  const probes = await store.probes();
  for (const { texts, vector } of probes) {
    for (const text of new Set([...texts, ...texts.map((whole) => whole.slice(0, WINDOW_CHARACTERS))])) {
      const [again] = await embedder.embed([text]);
      if (again?.length === vector.length && dot(normalise(again.slice()), normalise(vector)) >= cosine)
        return true;
    }
  }
  return probes.length === 0;
}
