import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { nearest } from "../support/spelling.ts";

/** The folder of the installed package. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve("swmlkit/package.json"));
}

export function declarationFile(path: string): string {
  const file = join(packageRoot(), path);
  if (!existsSync(file)) throw new Error(`${file} is missing. In a checkout, run "npm run build".`);
  return file;
}

export function readLines(file: string): string[] {
  return readFileSync(file, "utf8").split(/\r?\n/);
}

const MOST_LISTED = 30;

export function notFound(kind: string, name: string, names: readonly string[]): Error {
  const meant = nearest(name, names);
  const related = names.filter((each) => each.toLowerCase().includes(name.toLowerCase()));
  const choices = related.length > 0 ? related : names;
  const list = choices.length <= MOST_LISTED ? ` Choose from: ${choices.join(", ")}.` : "";
  return new Error(`There is no ${kind} "${name}".${meant ? ` Did you mean "${meant}"?` : list}`);
}
