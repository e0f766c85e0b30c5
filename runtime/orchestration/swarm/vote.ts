import { ValidationException } from "../errors.ts";
import type { Camp, ScoringFunction, WorkerAnswer, WorkerResult } from "./types.ts";

export function totalWeight(items: readonly { readonly weight: number }[]): number {
  return items.reduce((sum, item) => sum + item.weight, 0);
}

/** Whether `a` is greater by more than rounding, so that 0.1 + 0.2 ties with 0.3. */
export function exceeds(a: number, b: number): boolean {
  return a > b && !(a - b < Math.abs(a) * 1e-12);
}

export function answered(result: WorkerResult): result is WorkerAnswer {
  return result.success;
}

/** Answers that differ only in case, spacing or a closing stop are the same vote. */
function ballot(answer: string): string {
  return answer.trim().toLowerCase().replace(/\s+/g, " ").replace(/[.!]$/, "");
}

/** Groups the answers, in the order in which each was first given. */
export function campsOf(results: readonly WorkerResult[]): Camp[] {
  const camps = new Map<string, { answer: string; results: WorkerAnswer[]; weight: number }>();
  for (const result of results.filter(answered)) {
    const key = ballot(result.reply.content);
    const camp = camps.get(key) ?? { answer: result.reply.content, results: [], weight: 0 };
    camp.results.push(result);
    camp.weight += result.weight;
    camps.set(key, camp);
  }
  return [...camps.values()];
}

/** The camps with the highest score: more than one in a tie. */
export function leaders(camps: readonly Camp[], score: ScoringFunction = totalWeight): Camp[] {
  const scores = camps.map((camp) => score(camp.results));
  const unscored = camps.find((_, index) => typeof scores[index] !== "number" || Number.isNaN(scores[index]));
  if (unscored) throw new ValidationException(`The scoring function gave no number for "${unscored.answer}"`);
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return camps.filter((_, index) => !exceeds(best, scores[index]!));
}
