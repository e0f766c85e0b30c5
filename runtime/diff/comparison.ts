import type { Model, Root, Shape } from "../../schema/model.ts";
import { coverage, type Covers } from "../model/covers.ts";
import { quote } from "../model/describe.ts";
import { familiesByObject, type Family } from "../model/navigate.ts";
import { levelOf, type Change, type ChangeKind, type Effect } from "./change.ts";

/** One place in the language, as it was and as it is. */
export interface Site<Part = Shape> {
  before: Part;
  after: Part;
  path: string;
}

export function childPath(path: string, key: string): string {
  const segment = /^([\w-]+|\*)$/.test(key) ? key : quote(key);
  return path === "" ? segment : `${path}.${segment}`;
}

/** Remembers pairs, to tell the first meeting from later ones. */
export class Pairs<First, Second> {
  readonly #seen = new Map<First, Set<Second>>();

  isNew(first: First, second: Second): boolean {
    const seconds = this.#seen.get(first) ?? new Set<Second>();
    this.#seen.set(first, seconds);
    return seconds.size < seconds.add(second).size;
  }
}

/** The state of comparing what two models send, or what they receive. */
export class Comparison {
  /** Worked through in order, so that a shared definition is met first by its shortest path. */
  readonly queue: Site[] = [];
  readonly visited = new Pairs<Shape, Shape>();
  /** Of the old model's objects. */
  readonly familyOf: Map<Shape, Family>;
  readonly before: Model;
  readonly after: Model;
  readonly direction: Root["direction"];
  /** Whether a shape of the new model accepts all that one of the old did. */
  readonly keeps: Covers;
  /** Whether a shape of the old model accepted all that one of the new does. */
  readonly had: Covers;
  readonly #told = new Pairs<object, string>();
  readonly #entries = new Map<string, { change: Change; forms: string[] }>();

  constructor(before: Model, after: Model, direction: Root["direction"]) {
    this.before = before;
    this.after = after;
    this.direction = direction;
    this.familyOf = familiesByObject(before);
    this.keeps = coverage(after, before, { ignoreOverlap: true });
    this.had = coverage(before, after, { ignoreOverlap: true });
  }

  /**
   * `origin` is the part of a model that changed: however many paths lead there, it is reported once.
   * `form` names the variant of an object, for a change that does not affect them all.
   */
  report(
    origin: object,
    path: string,
    kind: ChangeKind,
    effect: Effect,
    message: string,
    form?: string,
  ): void {
    const level = levelOf(effect, this.direction);
    if (!this.#told.isNew(origin, level + message)) return;
    const identity = `${path} ${level} ${message}`;
    const entry = this.#entries.get(identity) ?? { change: { level, kind, path, message }, forms: [] };
    this.#entries.set(identity, entry);
    if (form) entry.forms.push(form);
  }

  changes(): Change[] {
    return Array.from(this.#entries.values(), ({ change, forms }) => {
      const scope = forms.length > 0 ? ` This is for the form with ${forms.join(", and that with ")}.` : "";
      return { ...change, message: change.message + scope };
    });
  }
}
