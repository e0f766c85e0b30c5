import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildIndex, type Ranking, SearchIndex } from "../../runtime/search/index.ts";
import { MAX_COUNT, RANKINGS } from "../../runtime/search/query.ts";
import { report } from "./measure.ts";
import { isAnswer, type Question, readQuestions } from "./retrieval/questions.ts";

const RECALL_DEPTH = 5;
const MRR_DEPTH = 10;

/** The place of the first right result in each ranking, from 1, or `Infinity` if there is none. */
interface Outcome extends Record<Ranking, number> {
  kind: string;
}

async function outcomeOf(index: SearchIndex, question: Question): Promise<Outcome> {
  const outcome = { kind: question.kind, hybrid: 0, vector: 0, keyword: 0 };
  for (const ranking of RANKINGS) {
    const results = await index.search(question.text, { ranking, count: MAX_COUNT });
    outcome[ranking] = results.findIndex((result) => isAnswer(question, result)) + 1 || Infinity;
  }
  return outcome;
}

function figuresOf(outcomes: readonly Outcome[]): Record<string, number> {
  const mean = (valueOf: (outcome: Outcome) => number): number =>
    outcomes.reduce((sum, outcome) => sum + valueOf(outcome), 0) / outcomes.length;
  const figures = RANKINGS.flatMap((ranking) => [
    [`${ranking} R@${RECALL_DEPTH}`, mean(({ [ranking]: rank }) => Number(rank <= RECALL_DEPTH))],
    [`${ranking} MRR`, mean(({ [ranking]: rank }) => (rank <= MRR_DEPTH ? 1 / rank : 0))],
  ]);
  return { questions: outcomes.length, ...Object.fromEntries(figures) };
}

const questions = readQuestions();
const folder = mkdtempSync(join(tmpdir(), "swmlkit-bench-"));
try {
  const { output, chunks, files } = await buildIndex({ sources: ["docs"], output: join(folder, "docs") });
  const index = await SearchIndex.open(output);
  const outcomes: Outcome[] = [];
  for (const question of questions) outcomes.push(await outcomeOf(index, question));
  await index.close();

  const kinds = [...new Set(questions.map(({ kind }) => kind))];
  console.log(`${chunks} chunks from ${files} pages. MRR counts the first ${MRR_DEPTH} results.`);
  report({
    all: figuresOf(outcomes),
    ...Object.fromEntries(
      kinds.map((name) => [name, figuresOf(outcomes.filter(({ kind }) => kind === name))]),
    ),
    "no word shared": figuresOf(outcomes.filter(({ keyword }) => keyword === Infinity)),
    // Tune on the first of these alone, so that the second stays a fair test.
    "tuning half": figuresOf(outcomes.filter((_, at) => at % 2 === 0)),
    "held-out half": figuresOf(outcomes.filter((_, at) => at % 2 === 1)),
  });
} finally {
  rmSync(folder, { recursive: true });
}
