import { LIMITS, type Limit } from "../source/limits.ts";
import { rootPlace, type Place } from "./place.ts";

/** The one pass that reads every value. A value used twice counts twice, as it does on the wire. */
export class Survey {
  /** The limit that is broken, if any. The pass stops there. */
  readonly limit: Limit | undefined;
  /** Every string that holds a `{`, and so may hold a template. */
  readonly texts: Place<string>[] = [];
  #values = 0;
  #characters = 0;

  constructor({ value, parent, key }: Place) {
    this.limit = this.#read(value, parent, key, 0, 0);
  }

  #read(
    value: unknown,
    parent: Place["parent"],
    key: Place["key"],
    depth: number,
    path: number,
  ): Limit | undefined {
    if (typeof value === "string") this.#characters += value.length;
    if (++this.#values > LIMITS.values || this.#characters > LIMITS.characters) return "size";
    if (path > LIMITS.path) return "path";
    if (typeof value === "string" && value.includes("{")) this.texts.push({ value, parent, key });
    if (typeof value !== "object" || value === null) return undefined;
    if (depth >= LIMITS.depth) return "depth";
    const place = { value, parent, key };
    let broken: Limit | undefined;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length && !broken; index++)
        broken = this.#read(value[index], place, index, depth + 1, path);
      return broken;
    }
    for (const name in value) {
      this.#characters += name.length;
      broken = this.#read(
        (value as Record<string, unknown>)[name],
        place,
        name,
        depth + 1,
        path + name.length,
      );
      if (broken) break;
    }
    return broken;
  }
}

export function brokenLimit(value: unknown): Limit | undefined {
  return new Survey(rootPlace(value)).limit;
}

export function textsWithBraces(place: Place): Place<string>[] {
  return place.value === undefined ? [] : new Survey(place).texts;
}
