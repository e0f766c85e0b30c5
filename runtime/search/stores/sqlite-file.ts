import { accessSync, constants, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { codeOf, messageOf } from "../../support/errors.ts";
import { importSearchPeer } from "../peers.ts";

/** A `.swsearch` file, opened for reading only. */
export interface SqliteFile {
  /** The rows of a query, as arrays. Select text through `asText`. */
  rows<Row extends unknown[]>(sql: string, ...parameters: (string | number)[]): Row[];
  /** One JSON value, which crosses from SQLite far faster than many rows do. */
  json<Value>(sql: string, ...parameters: (string | number)[]): Value;
  exec(sql: string): void;
  damaged(reason: string): Error;
  close(): void;
}

/** libsql aborts the process on text that is not UTF-8, so text is fetched as bytes. */
export function asText(...columns: string[]): string {
  return columns.map((column) => `CAST(${column} AS BLOB)`).join(", ");
}

export async function openSqliteFile(file: string): Promise<SqliteFile> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no index at ${file}. Build one with sw-search.`);
  if (!stats.isFile())
    throw new Error(`${file} is not a file. Name the .swsearch file that sw-search built.`);
  accessSync(file, constants.R_OK);
  const { default: Database } = await importSearchPeer(() => import("libsql"));
  const database = new Database(`${pathToFileURL(file).href}?mode=ro`);
  const statements = new Map<string, ReturnType<typeof database.prepare>>();

  const damaged = (reason: string): Error =>
    new Error(`${file} is damaged or is not a search index (${reason}). Build it again with sw-search.`);

  function guarded<Result>(use: () => Result): Result {
    if (!database.open) throw new Error(`The index ${file} is closed.`);
    try {
      return use();
    } catch (error) {
      if (codeOf(error) === "SQLITE_BUSY") throw new Error(`Another program is writing ${file}. Try again.`);
      throw damaged(messageOf(error));
    }
  }

  function rows<Row extends unknown[]>(sql: string, ...parameters: (string | number)[]): Row[] {
    return guarded(() => {
      let statement = statements.get(sql);
      if (!statement) statements.set(sql, (statement = database.prepare(sql).raw()));
      return statement.all(parameters) as Row[];
    });
  }

  return {
    rows,
    json: (sql, ...parameters) =>
      JSON.parse(String(rows(`SELECT ${asText(`(${sql})`)}`, ...parameters)[0]?.[0])),
    exec: (sql) => void guarded(() => database.exec(sql)),
    damaged,
    close() {
      statements.clear();
      if (database.open) database.close();
    },
  };
}
