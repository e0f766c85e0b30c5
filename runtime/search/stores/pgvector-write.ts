import { randomBytes } from "node:crypto";
import { wordsOf } from "../terms.ts";
import { createPool, inTransaction, tableOf, vectorLiteral } from "./pgvector-pool.ts";
import type { EmbeddedChunk, IndexConfig, IndexInfo, PgvectorLocation } from "./store.ts";

/** The widest vector that pgvector's HNSW index takes. Wider ones are scanned. */
const HNSW_DIMENSIONS = 2000;

// Under a lock, because two first builds would both find these missing.
const SHARED_SCHEMA = `
  SELECT pg_advisory_xact_lock(hashtext('swmlkit'));
  CREATE EXTENSION IF NOT EXISTS vector;
  CREATE TABLE IF NOT EXISTS swmlkit_collections (name text PRIMARY KEY, info jsonb NOT NULL)`;

function recordOf({ vector, labels, embeddedText, ...chunk }: EmbeddedChunk): object {
  // Split here, because PostgreSQL's parser would keep a path or a dotted name as one word.
  const words = wordsOf(`${embeddedText} ${labels}`).join(" ");
  return { chunk, text: embeddedText, words, embedding: vectorLiteral(vector) };
}

export async function writePgvector(
  location: PgvectorLocation,
  config: IndexConfig,
  batches: AsyncIterable<EmbeddedChunk[]> | Iterable<EmbeddedChunk[]>,
): Promise<void> {
  const table = tableOf(location.collection);
  const staging = `swmlkit_build_${randomBytes(8).toString("hex")}`;
  const dimensions = Number(config.embedding_dimensions);
  const pool = await createPool(location);
  try {
    await inTransaction(pool, (client) => client.query(SHARED_SCHEMA));
    await inTransaction(pool, async (client) => {
      await client.query(`
        CREATE TABLE ${staging} (
          id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, chunk jsonb NOT NULL, embedded_text text NOT NULL,
          words tsvector NOT NULL, embedding vector(${dimensions}) NOT NULL)`);
      const info: IndexInfo = { chunks: 0, files: 0, config };
      const files = new Set<string>();
      for await (const batch of batches) {
        await client.query(
          `INSERT INTO ${staging} (chunk, embedded_text, words, embedding)
           SELECT chunk, text, to_tsvector('english', words), embedding::vector
           FROM jsonb_to_recordset($1) AS batch(chunk jsonb, text text, words text, embedding text)`,
          [JSON.stringify(batch.map(recordOf))],
        );
        info.chunks += batch.length;
        for (const chunk of batch) files.add(chunk.filename);
      }
      if (dimensions <= HNSW_DIMENSIONS) {
        await client.query(`CREATE INDEX ON ${staging} USING hnsw (embedding vector_cosine_ops)`);
      }
      await client.query(`
        CREATE INDEX ON ${staging} USING gin (words);
        CREATE INDEX ON ${staging} USING gin ((chunk -> 'tags'));
        CREATE INDEX ON ${staging} USING hash (embedded_text);
        ANALYZE ${staging}`);
      await client.query(
        "INSERT INTO swmlkit_collections VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET info = $2",
        [location.collection, { ...info, files: files.size }],
      );
      await client.query(`DROP TABLE IF EXISTS ${table}; ALTER TABLE ${staging} RENAME TO ${table}`);
    });
  } finally {
    await pool.end();
  }
}
