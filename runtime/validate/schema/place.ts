import type { ObjectShape } from "../../../schema/model.ts";
import { childPointer } from "../../support/pointer.ts";

/** A value and the way to it. Pointers are made only for the few places that are reported. */
export interface Place {
  value: unknown;
  key: string | number;
  parent?: Place;
  /** The shape that this value, an object, is being held to. */
  object?: ObjectShape;
  /** It is a step or an action. */
  family?: "step" | "action";
}

export function child(parent: Place, key: string | number): Place {
  return { value: (parent.value as Record<string | number, unknown>)[key], key, parent };
}

export function pointerOf(place: Place): string {
  return place.parent ? childPointer(pointerOf(place.parent), place.key) : "";
}

export function* ancestors(place: Place): Generator<Place> {
  for (let each = place.parent; each; each = each.parent) yield each;
}

const LONGEST_QUOTE = 48;

export function quoteShort(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** How a message refers to a place: `"prompt.max_digits"`, `an item of "ai.hints"`, `the document`. */
export function nameOf(place: Place): string {
  if (place.family) return place.family === "step" ? "a step" : "an action";
  const keys: string[] = [];
  for (let each = place; each.parent && !each.family && keys.length < 2; each = each.parent) {
    if (typeof each.key === "string") keys.unshift(each.key);
  }
  if (keys.length === 0) return "the document";
  return `${typeof place.key === "number" ? "an item of " : ""}${quoteShort(keys.join("."))}`;
}

export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the string ${quoteShort(value)}`;
  if (typeof value === "number") return `the number ${value}`;
  if (typeof value === "boolean") return String(value);
  if (value === null || value === undefined) return "nothing";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}
