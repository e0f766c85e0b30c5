import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import type { Files } from "./generate.ts";

/** The files in `folder` that are missing or differ. */
export function outdated(folder: string, files: Files): string[] {
  return [...files.keys()].filter((path) => {
    const file = join(folder, path);
    return !existsSync(file) || readFileSync(file, "utf8") !== files.get(path);
  });
}

/** The files in `folder` that the generator did not make. */
export function strays(folder: string, files: Files): string[] {
  return globSync("**", { cwd: folder }).filter((path) => !files.has(path));
}

export function write(folder: string, files: Files, remove: string[] = []): void {
  for (const path of outdated(folder, files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), files.get(path)!);
  }
  for (const path of remove) rmSync(join(folder, path));
}
