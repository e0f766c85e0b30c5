import type { Camp, EmergentPattern, WorkerResult } from "./types.ts";
import { exceeds, totalWeight } from "./vote.ts";

/** `camps` groups equal answers; it is empty for a distributed task, whose workers had different questions. */
export type PatternDetector = (
  camps: readonly Camp[],
  results: readonly WorkerResult[],
) => Omit<EmergentPattern, "name"> | undefined;

function pattern(description: string, camps: readonly Camp[]): ReturnType<PatternDetector> {
  return { description, workerIds: camps.flatMap((camp) => camp.results.map((result) => result.agentId)) };
}

/** Two or more workers answered, all alike. */
const unanimity: PatternDetector = (camps) =>
  camps.length === 1 && camps[0]!.results.length > 1 ? pattern("All answers agree", camps) : undefined;

/** No answer has more than half of the weight that answered. */
const split: PatternDetector = (camps) => {
  const half = totalWeight(camps) / 2;
  const divided = camps.length > 1 && !camps.some((camp) => exceeds(camp.weight, half));
  return divided ? pattern(`None of ${camps.length} answers has a majority`, camps) : undefined;
};

/** One worker differs from two or more others, who all agree. */
const outlier: PatternDetector = (camps) => {
  const alone = camps.filter((camp) => camp.results.length === 1);
  return camps.length === 2 && alone.length === 1
    ? pattern("One worker differs from all others", alone)
    : undefined;
};

/** Finds `unanimity`, `split` and `outlier` in a swarm's answers, and any pattern added to it. */
export class EmergentBehaviorSystem {
  readonly #detectors = new Map(Object.entries({ unanimity, split, outlier }));

  addDetector(name: string, detector: PatternDetector): this {
    this.#detectors.set(name, detector);
    return this;
  }

  detect(camps: readonly Camp[], results: readonly WorkerResult[]): EmergentPattern[] {
    return [...this.#detectors].flatMap(([name, detector]) => {
      const found = detector(camps, results);
      return found ? { ...found, name } : [];
    });
  }
}
