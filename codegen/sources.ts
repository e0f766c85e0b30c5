import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { importSchema } from "../runtime/model/import.ts";
import { parseJson } from "../runtime/model/read.ts";
import { codeOf, messageOf } from "../runtime/support/errors.ts";
import type { Dialect, Model } from "../schema/model.ts";

/** Where a dialect's schema came from. */
export interface Pin {
  /** The URL that `--update` fetches. */
  source: string;
  /** Upstream's commit, where it is known. */
  revision: string | null;
  sha256: string;
}

export type Lock = Record<Dialect, Pin>;

const DOWNLOAD_TIMEOUT_MS = 60_000;
const GITHUB_COMMIT = /^(https:\/\/raw\.githubusercontent\.com\/[^/]+\/[^/]+\/)([0-9a-f]{40})(?=\/)/;

function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

async function read(location: string): Promise<Uint8Array> {
  try {
    if (!isUrl(location)) return await readFile(location);
    const response = await fetch(location, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`HTTP ${response.status} ${response.statusText}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new Error("no such file", { cause: error });
    const reason =
      error instanceof Error && error.cause
        ? (codeOf(error.cause) ?? messageOf(error.cause))
        : messageOf(error);
    throw new Error(`${isUrl(location) ? "the download failed" : "cannot be read"}: ${reason}`, {
      cause: error,
    });
  }
}

/** Reads an upstream schema from a file or URL, and gives its model and its new entry in the lock file. */
export async function importUpstream(
  dialect: Dialect,
  location: string,
  previous: Pin,
  revision?: string,
): Promise<{ model: Model; pin: Pin }> {
  try {
    const bytes = await read(location);
    const model = importSchema(parseJson(new TextDecoder().decode(bytes)));
    if (model.dialect !== dialect)
      throw new Error(`this is the ${model.dialect} schema; pass it to --${model.dialect}`);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const pin = {
      // Neither a local path nor one commit's URL would ever bring an update.
      source: isUrl(location) ? location.replace(GITHUB_COMMIT, "$1HEAD") : previous.source,
      revision:
        revision ??
        GITHUB_COMMIT.exec(location)?.[2] ??
        (sha256 === previous.sha256 ? previous.revision : null),
      sha256,
    };
    return { model, pin };
  } catch (error) {
    throw new Error(`${location}: ${messageOf(error)}`, { cause: error });
  }
}
