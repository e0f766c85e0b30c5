import { createHash } from "node:crypto";
import type { Embedder } from "../../runtime/search/index.ts";

/** Counts words into buckets: enough for tests of everything but meaning. It records what it is asked. */
export function wordEmbedder(salt = "", dimensions = 64): Embedder & { seen: string[] } {
  const seen: string[] = [];
  const vectorOf = (text: string) => {
    const vector = new Float32Array(dimensions);
    for (const word of text.toLowerCase().split(/\W+/).filter(Boolean)) {
      vector[
        createHash("sha1")
          .update(salt + word)
          .digest()[0]! % dimensions
      ]!++;
    }
    return vector;
  };
  return {
    name: `words${salt}`,
    seen,
    async embed(texts) {
      seen.push(...texts);
      return texts.map(vectorOf);
    },
  };
}

export const SHOP = {
  "refunds.md":
    "# Refunds\n\nWe repay the full price within five days.\n\n## Gift cards\n\nVouchers are final.\n",
  "hours.txt": "The shop opens at nine and closes at six.\n",
  "parts/catalogue.md": "# Parts\n\nThe valve SKU-1042 fits every boiler.\n",
};
