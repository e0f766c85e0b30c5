import { loadEmbedder } from "../search/embedder.ts";
import { DEFAULT_MODEL } from "../search/model-files.ts";
import { bestRows, VectorTable } from "../search/vector-table.ts";
import type { CommData } from "./comm.ts";
import { atLeast, ValidationException } from "./errors.ts";
import { frozenCopy } from "./frozen.ts";

export interface VectorStoreConfig {
  /** An alias, a hub name or a folder, as in `swmlkit/search`. */
  embeddingModel?: string;
  /** If given, the model must make vectors of this size. */
  dimension?: number;
}

export interface SearchResult {
  readonly id: string;
  readonly content: string;
  /** The cosine of query and document: 1 for the same meaning, near 0 for none in common. */
  readonly score: number;
  readonly metadata: CommData;
}

/** Documents in memory, found by meaning. The model loads on first use. */
export class VectorStore {
  readonly embeddingModel: string;
  #dimension: number | undefined;
  #table: VectorTable | undefined;
  /** By row. A deleted document leaves a gap, which the next one fills. */
  #documents: (Omit<SearchResult, "score"> | undefined)[] = [];
  #gaps: number[] = [];
  readonly #rows = new Map<string, number>();
  /** The latest addition of each id that is still being embedded, so that calls take effect in their order. */
  readonly #pending = new Map<string, object>();

  constructor({ embeddingModel = DEFAULT_MODEL, dimension }: VectorStoreConfig = {}) {
    this.embeddingModel = embeddingModel;
    this.#dimension = dimension;
  }

  /** As configured, or else known once the model has run. */
  get dimension(): number | undefined {
    return this.#dimension;
  }

  /** A document with the id of another replaces it. */
  async addDocument(id: string, content: string, metadata: CommData = {}): Promise<void> {
    const document = { id, content, metadata: frozenCopy(metadata) };
    this.#pending.set(id, document);
    try {
      const vector = await this.#embed(content);
      if (this.#pending.get(id) !== document) return;
      const table = (this.#table ??= new VectorTable(vector.length));
      const row = this.#rows.get(id) ?? this.#gaps.pop() ?? table.size;
      if (row < table.size) table.set(row, vector);
      else table.add(vector);
      this.#rows.set(id, row);
      this.#documents[row] = document;
    } finally {
      if (this.#pending.get(id) === document) this.#pending.delete(id);
    }
  }

  /** The nearest documents, best first, that score at least `threshold`. */
  async search(query: string, limit = 10, threshold = 0): Promise<SearchResult[]> {
    if (atLeast(0, "limit", limit) < 1 || this.size() === 0) return [];
    const vector = await this.#embed(query);
    const documents = this.#documents;
    const scores = (this.#table?.similarities(vector) ?? new Float32Array()).map((score, row) =>
      documents[row] && score >= threshold ? score : -Infinity,
    );
    return bestRows(scores, Math.floor(limit)).map((row) => ({ ...documents[row]!, score: scores[row]! }));
  }

  delete(id: string): boolean {
    const wasPending = this.#pending.delete(id);
    const row = this.#rows.get(id);
    if (row === undefined) return wasPending;
    this.#documents[row] = undefined;
    this.#gaps.push(row);
    return this.#rows.delete(id);
  }

  clear(): void {
    this.#pending.clear();
    this.#rows.clear();
    this.#documents = [];
    this.#gaps = [];
    this.#table = undefined;
  }

  size(): number {
    return this.#rows.size;
  }

  async #embed(text: string): Promise<Float32Array> {
    const embedder = await loadEmbedder(this.embeddingModel);
    const vector = (await embedder.embed([text]))[0]!;
    this.#dimension ??= vector.length;
    if (vector.length === this.#dimension) return vector;
    throw new ValidationException(
      `${embedder.name} makes vectors of dimension ${vector.length}, not ${this.#dimension}`,
    );
  }
}
