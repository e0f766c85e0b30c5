import { termWeights } from "../terms.ts";
import type { SqliteFile } from "./sqlite-file.ts";

/** The rows that hold a term, and how much each is about it, from 0 to 1. */
interface Postings {
  rows: Int32Array;
  strengths: Float32Array;
}

/** BM25's k1 + 1: what FTS5's score for one term tends to, in units of that term's rarity. */
const SATURATION = 2.2;
/** Shorter lists are quick to fetch again. */
const CACHED_FROM = 64;
const CACHED_ROWS_LIMIT = 4_000_000;

/**
 * BM25 over the file's FTS5 table. The score is a sum over terms, so each term is fetched alone and the
 * common ones, which are slow to fetch and recur in most queries, are remembered.
 */
export class SqliteKeywords {
  readonly #file: SqliteFile;
  readonly #rowOfId: ReadonlyMap<number, number>;
  readonly #table: string = "chunks_fts";
  readonly #cache = new Map<string, Postings>();
  #cachedRows = 0;

  constructor(file: SqliteFile, rowOfId: ReadonlyMap<number, number>) {
    this.#file = file;
    this.#rowOfId = rowOfId;
    if (file.json<number>("SELECT count(*) FROM chunks_fts_docsize") === rowOfId.size) return;
    // Some releases of the Python tool leave the table unfilled.
    this.#table = "filled_fts";
    file.exec(`
      CREATE VIRTUAL TABLE temp.filled_fts USING fts5(words, content='', tokenize='porter unicode61');
      INSERT INTO filled_fts(rowid, words) SELECT id, content || ' ' || ifnull(section, '') FROM chunks`);
  }

  /** Each row's share, from 0 to 1, of the highest score that these terms could give. */
  strengths(terms: readonly string[]): Float32Array {
    const total = this.#rowOfId.size;
    const lists = terms.map((term) => this.#postings(term));
    const weights = termWeights(
      lists.map((list) => list.rows.length),
      total,
    );
    const sums = new Float32Array(total);
    lists.forEach(({ rows, strengths }, term) => {
      const weight = weights[term]!;
      for (let at = 0; at < rows.length; at++) sums[rows[at]!]! += weight * strengths[at]!;
    });
    return sums;
  }

  #postings(term: string): Postings {
    const known = this.#cache.get(term);
    if (known) return known;
    const table = this.#table;
    const [ids, scores] = this.#file.json<[number[], number[]]>(
      `WITH hits AS MATERIALIZED (
         SELECT rowid AS id, CAST(-1e12 * bm25(${table}, 1, 1, 0.5) AS INTEGER) AS score
         FROM ${table} WHERE ${table} MATCH ?)
       SELECT json_array(json_group_array(id), json_group_array(score)) FROM hits`,
      `"${term}"`,
    );
    // FTS5's own measure of rarity is divided out: it is nil for a term in half the rows of a small index.
    const rarity = Math.max(1e-6, Math.log((this.#rowOfId.size - ids.length + 0.5) / (ids.length + 0.5)));
    const postings = {
      rows: new Int32Array(ids.map((id) => this.#rowOfId.get(id) ?? -1)),
      strengths: new Float32Array(scores.map((score) => score / 1e12 / rarity / SATURATION)),
    };
    if (ids.length < CACHED_FROM) return postings;
    if ((this.#cachedRows += ids.length) > CACHED_ROWS_LIMIT) {
      this.#cache.clear();
      this.#cachedRows = ids.length;
    }
    this.#cache.set(term, postings);
    return postings;
  }
}
