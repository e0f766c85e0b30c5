import { codeOf, messageOf } from "../support/errors.ts";
import { own } from "../support/objects.ts";

// Importing `node:fs` as a module would load its promise and stream halves too.
const fs = process.getBuiltinModule("node:fs");

/** The path that stands for standard input. */
export const STDIN = "-";

/** A file that cannot be used, with a message for its owner. */
export class FileError extends Error {
  readonly reason: "access" | "encoding" | "size";

  constructor(reason: FileError["reason"], message: string) {
    super(message);
    this.reason = reason;
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function displayName(path: string): string {
  return path === STDIN ? "<stdin>" : path;
}

/** Stops soon after `maxBytes`, so an endless pipe cannot fill memory. */
async function readBytes(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
  const stats = path === STDIN ? undefined : fs.statSync(path);
  if (stats?.isFile()) return stats.size > maxBytes ? undefined : fs.readFileSync(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stats ? fs.createReadStream(path) : process.stdin) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export interface ReadOptions {
  /** 20 MB by default. */
  maxBytes?: number;
  /** Leave a byte order mark in the text, to write it back. */
  keepBom?: boolean;
}

/** Reads a user's UTF-8 file, or standard input for `-`. Throws a `FileError` that names the cause. */
export async function readText(path: string, options: ReadOptions = {}): Promise<string> {
  const { maxBytes = 20_000_000, keepBom = false } = options;
  const fail = (reason: FileError["reason"], cause: string): never => {
    throw new FileError(reason, `Cannot read ${displayName(path)}: ${cause}.`);
  };
  const bytes = await readBytes(path, maxBytes).catch((error: unknown) =>
    fail("access", own(CAUSES, codeOf(error) ?? "") ?? messageOf(error)),
  );
  if (!bytes) return fail("size", `it is larger than the limit of ${maxBytes / 1e6} MB`);
  // UTF-16 without a byte order mark would decode, as text full of NULs.
  if (!process.getBuiltinModule("node:buffer").isUtf8(bytes) || bytes.includes(0)) {
    fail("encoding", "it is not UTF-8 text. Save it with the UTF-8 encoding");
  }
  return new TextDecoder("utf-8", { ignoreBOM: keepBom }).decode(bytes);
}

export function isFolder(path: string): boolean {
  return path !== STDIN && fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** The files below `folder` with one of `extensions`, sorted. Hidden ones and `node_modules` are left out. */
export async function filesIn(folder: string, extensions: readonly string[]): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const patterns = extensions.map((extension) => `**/*.${extension}`);
  const found = await glob(patterns, {
    cwd: folder,
    ignore: "**/node_modules/**",
    caseSensitiveMatch: false,
  });
  return found.sort().map((file) => process.getBuiltinModule("node:path").join(folder, file));
}

/** Replaces each folder among `paths` by the files in it. */
export async function expandFolders(
  paths: readonly string[],
  extensions: readonly string[],
): Promise<string[]> {
  const lists = await Promise.all(paths.map((path) => (isFolder(path) ? filesIn(path, extensions) : [path])));
  return [...new Set(lists.flat())];
}
