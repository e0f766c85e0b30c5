import type { PoolClient } from "pg";
import { codeOf } from "../../support/errors.ts";
import { termWeights } from "../terms.ts";
import { bestRows } from "../vector-table.ts";
import { createPool, inTransaction, tableOf, vectorLiteral } from "./pgvector-pool.ts";
import {
  type Chunk,
  type Hit,
  type IndexInfo,
  NOT_EMBEDDED,
  type PgvectorLocation,
  type Store,
  type StoreQuery,
} from "./store.ts";

const UNDEFINED_TABLE = "42P01";
/** Each of the two rankings offers at least this many candidates. */
const CANDIDATES = 100;
const MAX_EF_SEARCH = 1000;
/** PostgreSQL has no BM25, so a term counts as it would there for one use in a chunk of average length. */
const TERM_STRENGTH = 0.45;

async function readInfo(client: PoolClient, collection: string): Promise<IndexInfo> {
  const { rows } = await client
    .query<{ info: IndexInfo }>("SELECT info FROM swmlkit_collections WHERE name = $1", [collection])
    .catch((error: unknown) => (codeOf(error) === UNDEFINED_TABLE ? { rows: [] } : Promise.reject(error)));
  if (rows[0]) return rows[0].info;
  throw new Error(
    `The database has no collection "${collection}". Build it with sw-search --backend pgvector.`,
  );
}

async function rank(client: PoolClient, table: string, total: number, query: StoreQuery): Promise<Hit[]> {
  const { terms, tags, count } = query;
  const holdsTerm = "words @@ phraseto_tsquery('english', term)";
  const uses = await client.query<{ count: number }>(
    `SELECT (SELECT count(*) FROM ${table} WHERE ${holdsTerm})::int AS count FROM unnest($1::text[]) AS term`,
    [terms],
  );
  const weights = termWeights(
    uses.rows.map((row) => row.count),
    total,
  );
  const depth = Math.max(CANDIDATES, 2 * count);
  await client.query(`SET LOCAL hnsw.ef_search = ${Math.min(2 * depth, MAX_EF_SEARCH)}`);
  const tagged = "(cardinality($4::text[]) = 0 OR chunk -> 'tags' ?| $4)";
  // HNSW would filter after ranking, and lose matches. An expression that it does not index is ranked exactly.
  const distance = tags.length > 0 || depth > MAX_EF_SEARCH ? "(embedding <=> $1) + 0" : "embedding <=> $1";
  const { rows } = await client.query<{ chunk: Chunk; similarity: number; keyword: number }>(
    `WITH matches AS (
       SELECT id, sum(weight) AS keyword
       FROM unnest($2::text[], $3::float8[]) AS terms(term, weight) JOIN ${table} ON ${holdsTerm}
       WHERE ${tagged} GROUP BY id),
     candidates AS (
       (SELECT id FROM ${table} WHERE ${tagged} ORDER BY ${distance} LIMIT ${depth})
       UNION (SELECT id FROM matches ORDER BY keyword DESC, id LIMIT ${depth}))
     SELECT chunk, 1 - (embedding <=> $1) AS similarity, coalesce(keyword, 0) AS keyword
     FROM candidates JOIN ${table} USING (id) LEFT JOIN matches USING (id) ORDER BY id`,
    [vectorLiteral(query.vector), terms, weights, tags],
  );
  const hits = rows.map(({ chunk, similarity, keyword }) => ({
    chunk,
    similarity: similarity || 0,
    score: query.score(similarity || 0, keyword * TERM_STRENGTH),
  }));
  const scores = hits.map((hit) => hit.score);
  return bestRows(scores, count).map((row) => hits[row]!);
}

export async function openPgvectorStore(location: PgvectorLocation): Promise<Store> {
  const { collection } = location;
  const table = tableOf(collection);
  const label = `The collection "${collection}"`;
  const pool = await createPool(location);
  const info = await inTransaction(pool, (client) => readInfo(client, collection));
  const stored = async (clause: string, values?: unknown[]): Promise<[string, Float32Array][]> => {
    const sql = `SELECT embedded_text AS text, embedding::text AS vector FROM ${table} ${clause}`;
    const { rows } = await pool.query<{ text: string; vector: string }>(sql, values);
    return rows.map(({ text, vector }) => [text, new Float32Array(JSON.parse(vector))]);
  };

  return {
    label,
    info,
    prepare() {},
    search: (query) =>
      inTransaction(pool, async (client) => {
        // Held to the end, so that a rebuild cannot swap the table between these statements.
        await client.query(`LOCK ${table} IN ACCESS SHARE MODE`);
        const { config, chunks } = await readInfo(client, collection);
        if (config.embedding_model === info.config.embedding_model) return rank(client, table, chunks, query);
        throw new Error(`${label} was rebuilt with another model, ${config.embedding_model}. Open it again.`);
      }),
    probes: async () => (await stored("LIMIT 3")).map(([text, vector]) => ({ texts: [text], vector })),
    async vectorsOf(texts) {
      const vectors = new Map(await stored("WHERE embedded_text = ANY($1)", [texts]));
      return texts.map((text) => vectors.get(text));
    },
    async verify() {
      const { rows } = await pool.query<{ chunks: number; blank: number }>(
        `SELECT count(*)::int AS chunks, count(*) FILTER (WHERE vector_norm(embedding) = 0)::int AS blank FROM ${table}`,
      );
      const { chunks, blank } = rows[0]!;
      if (chunks !== info.chunks)
        throw new Error(`${label} has ${chunks} of its ${info.chunks} chunks. Build it again.`);
      return blank > 0 ? [`${blank} of the chunks ${NOT_EMBEDDED}.`] : [];
    },
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}
