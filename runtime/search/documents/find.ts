import { existsSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { glob } from "tinyglobby";
import { isFolder } from "../../source/files.ts";

export interface SourceFile {
  path: string;
  /** What results call it: its path within its source folder, or as given if that would be ambiguous. */
  filename: string;
}

/** The files to index. One that is named outright is taken whatever its type. */
export async function findFiles(
  sources: readonly string[],
  fileTypes: readonly string[],
  exclude: readonly string[],
): Promise<SourceFile[]> {
  const patterns = fileTypes.map((type) => `**/*.${type.replace(/^\*?\./, "")}`);
  const found = new Map<string, SourceFile>();
  for (const source of sources) {
    if (!existsSync(source)) throw new Error(`There is no file or folder at ${source}.`);
    const files = [{ path: source, filename: basename(source) }];
    if (isFolder(source)) {
      // A pattern may match at any depth, and may start with the source folder, as a shell's would.
      const prefix = join(source, "/").replaceAll(sep, "/");
      const within = ["node_modules", ...exclude].map((pattern) => pattern.replace(/^\.\//, ""));
      const ignore = within.map((pattern) =>
        pattern.startsWith(prefix) ? pattern.slice(prefix.length) : `**/${pattern}`,
      );
      const names = await glob(patterns, { cwd: source, ignore, caseSensitiveMatch: false });
      files.pop();
      for (const filename of names.sort()) files.push({ path: join(source, filename), filename });
    }
    for (const file of files) if (!found.has(resolve(file.path))) found.set(resolve(file.path), file);
  }
  const uses = new Map<string, number>();
  for (const { filename } of found.values()) uses.set(filename, (uses.get(filename) ?? 0) + 1);
  return [...found.values()].map(({ path, filename }) => ({
    path,
    filename: uses.get(filename) === 1 ? filename : path.replaceAll(sep, "/"),
  }));
}
