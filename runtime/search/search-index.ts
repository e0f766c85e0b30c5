import { type Embedder, type EmbedderOptions, loadEmbedder } from "./embedder.ts";
import { reproduces } from "./model-match.ts";
import { checkQuery, type Ranking, type SearchOptions, type SearchResult } from "./query.ts";
import { type Hit, type IndexInfo, type IndexLocation, openStore, type Store } from "./stores/store.ts";
import { queryTerms } from "./terms.ts";

export interface OpenOptions extends EmbedderOptions {
  /** Where to find the index's model, when not under the name that the index records. */
  model?: string | Embedder;
}

export interface IndexReport extends IndexInfo {
  warnings: string[];
}

/** Loose enough for a quantised export of the same model. */
const SAME_MODEL_COSINE = 0.9;

/** Each maps a cosine and a keyword strength to a score that can be compared between queries. */
const SCORES: Record<Ranking, (similarity: number, keyword: number) => number> = {
  vector: (similarity) => similarity,
  keyword: (_, keyword) => (keyword > 0 ? keyword : -Infinity),
  // Keywords close part of the gap to 1, so they can raise a chunk but their absence costs it nothing.
  // Squared, one stray word in common counts for little. Twice, as using every keyword once gives only a half.
  hybrid: (similarity, keyword) => 1 - (1 - similarity) * (1 - keyword * keyword) ** 2,
};

function resultOf({ chunk, score }: Hit): SearchResult {
  const { content, filename, section, startLine, endLine, tags, metadata } = chunk;
  return {
    content,
    score: Math.min(1, Math.max(0, score)),
    metadata: { filename, section, start_line: startLine, end_line: endLine, tags, metadata },
  };
}

/** An open index: a `.swsearch` file or a pgvector collection, with the model that built it. */
export class SearchIndex {
  readonly #store: Store;
  readonly #embedder: Embedder;

  private constructor(store: Store, embedder: Embedder) {
    store.prepare();
    this.#store = store;
    this.#embedder = embedder;
  }

  static async open(location: IndexLocation, options: OpenOptions = {}): Promise<SearchIndex> {
    const store = await openStore(location);
    try {
      const builtWith = store.info.config.embedding_model || undefined;
      const { model = builtWith } = options;
      const embedder = typeof model === "object" ? model : await loadEmbedder(model, options);
      if (await reproduces(embedder, store, SAME_MODEL_COSINE)) return new SearchIndex(store, embedder);
      throw new Error(
        `${store.label} does not match the model ${embedder.name}: it holds other vectors, and says that it was ` +
          `built with ${builtWith ?? "an unnamed model"}. Use the model that built it, or build it again.`,
      );
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  get info(): IndexInfo {
    return this.#store.info;
  }

  /** The best chunks for a query, best first. A text that the index holds twice is returned once. */
  async search(query: string, options: SearchOptions = {}): Promise<SearchResult[]> {
    const { count, similarityThreshold, tags, ranking } = checkQuery(query, options);
    if (this.info.chunks === 0) return [];
    const vector = (await this.#embedder.embed([query]))[0]!;
    const terms = ranking === "vector" ? [] : queryTerms(query);
    const score = SCORES[ranking];
    for (let depth = 2 * count; ; depth *= 8) {
      const hits = await this.#store.search({ vector, terms, tags, count: depth, score });
      const results = hits.map(resultOf).filter((result) => result.score >= similarityThreshold);
      const seen = new Set<string>();
      const distinct = results.filter(({ content }) => !seen.has(content) && seen.add(content));
      if (distinct.length >= count || results.length < depth) return distinct.slice(0, count);
    }
  }

  close(): Promise<void> {
    return this.#store.close();
  }
}

/** Reads a whole index, without its model. Rejects, saying why, if it is damaged. */
export async function validateIndex(location: IndexLocation): Promise<IndexReport> {
  const store = await openStore(location);
  try {
    return { ...store.info, warnings: await store.verify() };
  } finally {
    await store.close();
  }
}
