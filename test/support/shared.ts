import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./commands.ts";
import { describeIf } from "./needs.ts";

/** Upstream's schemas and a corpus of public documents. Their licences keep them out of this repository. */
export const SHARED = join(ROOT, "../shared");

export function describeShared(title: string, body: () => void): void {
  describeIf(existsSync(join(SHARED, "corpus")), "the reference files in ../shared", title, body);
}

export function readShared(path: string): string {
  return readFileSync(join(SHARED, path), "utf8");
}

export interface CorpusEntry {
  file: string;
  dialect: "calling" | "messaging";
  verdict: "valid" | "invalid" | "unparsable";
  label: "ok" | "wrong" | "schema-gap" | "unsure";
  cause: string;
  text: string;
}

export function corpus(): CorpusEntry[] {
  const [, ...rows] = readShared("corpus/index.tsv").trim().split("\n");
  return rows.map((row) => {
    const [file, , , , , dialect, verdict, , label, cause = ""] = row.split("\t");
    return { file, dialect, verdict, label, cause, text: readShared(`corpus/${file}`) } as CorpusEntry;
  });
}
