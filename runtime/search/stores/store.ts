export const EXTENSION = ".swsearch";

/** A `.swsearch` file, or a collection in PostgreSQL. */
export type IndexLocation = string | PgvectorLocation;

export interface PgvectorLocation {
  connectionString: string;
  collection: string;
}

/** A passage of a document: the unit that a search returns. */
export interface Chunk {
  content: string;
  filename: string;
  section: string | null;
  startLine: number | null;
  endLine: number | null;
  tags: string[];
  metadata: Record<string, unknown>;
}

export interface EmbeddedChunk extends Chunk {
  /** What the model read: the content under its headings. */
  embeddedText: string;
  /** Further words that find the chunk, such as its file name. */
  labels: string;
  vector: Float32Array;
}

/** Settings of the build, under the keys of the `.swsearch` format. */
export type IndexConfig = Record<string, string>;

export interface IndexInfo {
  chunks: number;
  files: number;
  config: IndexConfig;
}

export interface StoreQuery {
  vector: Float32Array;
  terms: string[];
  /** A chunk needs one of these, unless there are none. */
  tags: readonly string[];
  count: number;
  /** Combines a chunk's cosine and keyword strength. `-Infinity` leaves the chunk out. */
  score(similarity: number, keyword: number): number;
}

export interface Hit {
  chunk: Chunk;
  score: number;
  similarity: number;
}

/** A stored vector beside the texts that it may have been made from. */
export interface Probe {
  texts: string[];
  vector: Float32Array;
}

export interface Store {
  /** Names the index in messages. It holds no password. */
  readonly label: string;
  readonly info: IndexInfo;
  /** Gets ready to search, so that the first query is as quick as the rest. */
  prepare(): void;
  search(query: StoreQuery): Promise<Hit[]>;
  probes(): Promise<Probe[]>;
  /** The vectors stored for these embedded texts, for a rebuild to reuse. */
  vectorsOf(texts: readonly string[]): Promise<(Float32Array | undefined)[]>;
  /** Reads everything, throws on damage, and returns what is merely suspect. */
  verify(): Promise<string[]>;
  close(): Promise<void>;
}

export const NOT_EMBEDDED = "have no usable vector, so only keywords find them";

export async function openStore(location: IndexLocation): Promise<Store> {
  if (typeof location === "string") return (await import("./sqlite-store.ts")).openSqliteStore(location);
  return (await import("./pgvector-store.ts")).openPgvectorStore(location);
}

/** Replaces an index all at once: until the last batch is stored, readers see the old one. */
export async function writeStore(
  location: IndexLocation,
  config: IndexConfig,
  batches: AsyncIterable<EmbeddedChunk[]> | Iterable<EmbeddedChunk[]>,
): Promise<void> {
  if (typeof location === "string")
    return (await import("./sqlite-write.ts")).writeSqlite(location, config, batches);
  return (await import("./pgvector-write.ts")).writePgvector(location, config, batches);
}
