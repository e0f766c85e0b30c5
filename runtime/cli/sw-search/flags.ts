import { SettingError } from "../../search/chunking/settings.ts";
import { QueryError } from "../../search/query.ts";
import type { IndexLocation } from "../../search/stores/store.ts";
import { oneOf, UsageError } from "../command.ts";

export const TEXT = { type: "string" } as const;
export const SWITCH = { type: "boolean" } as const;

export const BACKEND_FLAGS = { backend: TEXT, "connection-string": TEXT };
export const BACKEND_HELP = `  --backend NAME                  sqlite (default) or pgvector, whose indexes are named collections
  --connection-string URL         PostgreSQL's address (default: DATABASE_URL)`;

interface BackendValues {
  backend?: string;
  "connection-string"?: string;
}

/** Set only for the pgvector backend. */
export function connectionStringOf({
  backend,
  "connection-string": given,
}: BackendValues): string | undefined {
  if (oneOf("--backend", backend ?? (given ? "pgvector" : "sqlite"), ["sqlite", "pgvector"]) === "sqlite")
    return undefined;
  const connectionString = given ?? process.env.DATABASE_URL;
  if (!connectionString)
    throw new UsageError("The pgvector backend needs --connection-string or DATABASE_URL.");
  return connectionString;
}

export function locationOf(name: string, values: BackendValues): IndexLocation {
  const connectionString = connectionStringOf(values);
  return connectionString ? { connectionString, collection: name } : name;
}

export function listOf(text: string | undefined): string[] | undefined {
  // A comma inside braces belongs to a glob pattern.
  return text
    ?.split(/,(?![^{]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function numberOf<Flag extends string>(
  values: { [Name in NoInfer<Flag>]?: string },
  flag: Flag,
): number | undefined {
  const text = values[flag];
  if (text === undefined) return undefined;
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new UsageError(`--${flag} takes a number; not "${text}".`);
  return Number(text);
}

/** The flags that pick a Python library are accepted, so that the same scripts run. */
export function noteNlpBackend(flag: string, value: string | undefined): void {
  if (value === undefined) return;
  oneOf(flag, value, ["nltk", "spacy"]);
  console.error(`${flag} has no effect: Intl.Segmenter finds sentences and the database stems words.`);
}

export function noteDownload(name: string): void {
  console.error(`Downloading the model ${name}. This happens once.`);
}

/** An option that the library refuses came from the command line. */
export function rethrowAsUsage(error: unknown): never {
  throw error instanceof SettingError || error instanceof QueryError ? new UsageError(error.message) : error;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
