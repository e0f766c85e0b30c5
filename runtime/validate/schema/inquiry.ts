import type { Shape } from "../../../schema/model.ts";
import { acceptsScalar } from "../../model/scalars.ts";
import type { Finding } from "../finding.ts";
import type { Knowledge } from "./knowledge.ts";
import { pointerOf, type Place } from "./place.ts";

type Details = Pick<Finding, "suggestion" | "fix" | "atKey">;

/** Each guard on the way to a mistake reads its part again. Without a bound, deep nesting would be quadratic. */
const MOST_REFUSALS = 24;

/** One pass over one document: what is known, and what has been found so far. */
export class Inquiry {
  readonly findings: Finding[] = [];
  /** Where misplaced keys belong, with the pointers above those. They are not also missing or empty. */
  readonly displaced = new Set<string>();
  readonly knowledge: Knowledge;
  readonly #visit: (inquiry: Inquiry, place: Place, shape: Shape) => void;
  #refusalsAbove = 0;

  constructor(knowledge: Knowledge, visit: (inquiry: Inquiry, place: Place, shape: Shape) => void) {
    this.knowledge = knowledge;
    this.#visit = visit;
  }

  visit(place: Place, shape: Shape): void {
    const { isClean } = this.knowledge;
    if (!isClean || shape.kind !== "ref" || this.#refusalsAbove >= MOST_REFUSALS)
      return this.#visit(this, place, shape);
    if (isClean(shape.name, place.value)) return;
    this.#refusalsAbove++;
    this.#visit(this, place, shape);
    this.#refusalsAbove--;
  }

  /** Whether a scalar is accepted, or an object or list is of a kind that the shape has. */
  fits(shape: Shape, value: unknown): boolean {
    const { options, isAny, lists, objects } = this.knowledge.kinds(shape);
    if (typeof value === "object" && value !== null)
      return isAny || (Array.isArray(value) ? lists : objects).length > 0;
    for (const each of options) if (acceptsScalar(each, value)) return true;
    return false;
  }

  error(rule: string, place: Place, message: string, details?: Details): void {
    this.#report(rule, "error", place, message, details);
  }

  warn(rule: string, place: Place, message: string, details?: Details): void {
    this.#report(rule, "warning", place, message, details);
  }

  #report(
    rule: string,
    severity: Finding["severity"],
    place: Place,
    text: string,
    details: Details = {},
  ): void {
    const message = text.charAt(0).toUpperCase() + text.slice(1).trimEnd();
    const finding: Finding = { rule, severity, message, pointer: pointerOf(place) };
    if (details.suggestion !== undefined) finding.suggestion = details.suggestion;
    if (details.fix) finding.fix = details.fix;
    if (details.atKey) finding.atKey = true;
    this.findings.push(finding);
  }
}

export function didYouMean(word: string | undefined): string {
  return word === undefined ? "" : `Did you mean "${word}"?`;
}
