import { createHash } from "node:crypto";
import type { Pool, PoolClient } from "pg";
import { codeOf, messageOf } from "../../support/errors.ts";
import { importOptional } from "../../support/optional.ts";
import { EMBEDDING_PEERS } from "../peers.ts";
import type { PgvectorLocation } from "./store.ts";

/** A collection's table. Named by a digest, so that a collection's own name can be any text. */
export function tableOf(collection: string): string {
  return `swmlkit_chunks_${createHash("sha256").update(collection).digest("hex").slice(0, 16)}`;
}

export function vectorLiteral(vector: Float32Array): string {
  return `[${vector.join(",")}]`;
}

export async function createPool({ connectionString }: PgvectorLocation): Promise<Pool> {
  const { default: pg } = await importOptional(
    "Search in PostgreSQL",
    ["pg", ...EMBEDDING_PEERS],
    () => import("pg"),
  );
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000, allowExitOnIdle: true });
  // Unheard, a lost connection would end the process. A query that it cuts off rejects as well.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

export async function inTransaction<Result>(
  pool: Pool,
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect().catch((cause: unknown) => {
    throw new Error(`Cannot connect to PostgreSQL: ${messageOf(cause) || codeOf(cause)}`, { cause });
  });
  let committed = false;
  try {
    await client.query("BEGIN");
    const result = await work(client);
    await client.query("COMMIT");
    committed = true;
    return result;
  } finally {
    // Dropping the connection rolls back.
    client.release(!committed);
  }
}
