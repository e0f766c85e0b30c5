export const RANKINGS = ["hybrid", "vector", "keyword"] as const;
export type Ranking = (typeof RANKINGS)[number];

export const MAX_QUERY_LENGTH = 2000;
export const MAX_COUNT = 1000;

export interface SearchOptions {
  /** 5 by default. */
  count?: number;
  /** Leaves out results that score less. From 0 to 1. */
  similarityThreshold?: number;
  /** Only chunks with one of these tags are ranked. */
  tags?: readonly string[];
  /** `hybrid` by default. */
  ranking?: Ranking;
}

export interface SearchResult {
  content: string;
  /** From 0 to 1: likeness of meaning, raised by the keywords shared with the query. */
  score: number;
  metadata: {
    filename: string;
    section: string | null;
    start_line?: number | null;
    end_line?: number | null;
    tags: string[];
    metadata: Record<string, unknown>;
  };
}

/** The query or its options are wrong, rather than the index. */
export class QueryError extends Error {}

export function checkQuery(query: string, options: SearchOptions): Required<SearchOptions> {
  const { count = 5, similarityThreshold = 0, tags = [], ranking = "hybrid" } = options;
  const require = (holds: boolean, message: string): void => {
    if (!holds) throw new QueryError(message);
  };
  require(typeof query === "string" && query.trim() !== "", "The query is empty.");
  require(query.length <= MAX_QUERY_LENGTH, `The query is longer than ${MAX_QUERY_LENGTH} characters.`);
  require(Number.isInteger(count) &&
    count >= 1 &&
    count <= MAX_COUNT, `The count must be a whole number from 1 to ${MAX_COUNT}.`);
  require(typeof similarityThreshold === "number" &&
    similarityThreshold >= 0 &&
    similarityThreshold <= 1, "The similarity threshold must be a number from 0 to 1.");
  require(Array.isArray(tags) &&
    tags.every((tag) => typeof tag === "string"), "The tags must be a list of strings.");
  require(RANKINGS.includes(ranking), `The ranking must be one of: ${RANKINGS.join(", ")}.`);
  return { count, similarityThreshold, tags: [...new Set(tags)], ranking };
}
