import { existsSync, readFileSync } from "node:fs";
import type { SearchResult } from "../../../runtime/search/index.ts";
import { wordsOf } from "../../../runtime/search/terms.ts";

export interface Question {
  kind: string;
  text: string;
  answers: { filename: string; phrase: string }[];
}

const FILE = "scripts/bench/retrieval/questions.tsv";

function holds(text: string, phrase: string): boolean {
  return ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(phrase).join(" ")} `);
}

export function isAnswer({ answers }: Question, { content, metadata }: SearchResult): boolean {
  return answers.some(({ filename, phrase }) => metadata.filename === filename && holds(content, phrase));
}

/** Throws if the docs have lost a labelled phrase, which would otherwise count as a miss. */
export function readQuestions(): Question[] {
  const lines = readFileSync(FILE, "utf8").match(/^[^#\n].*/gm) ?? [];
  const questions = lines.map((line) => {
    const [kind = "", text = "", ...labels] = line.split("\t");
    const answers = labels.map((label) => {
      const [page, phrase = ""] = label.split(/: (.*)/);
      return { filename: `${page}.md`, phrase };
    });
    return { kind, text, answers };
  });
  const lost = questions
    .flatMap(({ answers }) => answers)
    .map(({ filename, phrase }) => ({ path: `docs/${filename}`, phrase }))
    .filter(({ path, phrase }) => !existsSync(path) || !holds(readFileSync(path, "utf8"), phrase))
    .map(({ path, phrase }) => `${path} no longer says "${phrase}".`);
  if (lost.length > 0) throw new Error([`Label these again in ${FILE}:`, ...lost].join("\n"));
  return questions;
}
