/** Puts a model's facts into words, for hover text, diagnostics and the diff. */
import type { ArrayShape, Model, NumberShape, Shape, StringShape } from "../../schema/model.ts";
import { alternatives, isVariable, requiredKeys, type Alternative } from "./navigate.ts";

/** `a`, `a or b`, `a, b or c`. */
export function listWords(words: readonly string[], conjunction = "or"): string {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

export function quote(value: unknown): string {
  return JSON.stringify(value);
}

const INT32 = 2 ** 31 - 1;

function span(low: number | undefined, high: number | undefined): string {
  if (low !== undefined && high !== undefined) return `${low} to ${high}`;
  return low !== undefined ? `at least ${low}` : high !== undefined ? `at most ${high}` : "";
}

/** A shape's limits, such as "from 1 to 100", or nothing. The bounds of a 32-bit integer are no news. */
export function describeLimits(shape: NumberShape | StringShape | ArrayShape): string {
  if (shape.kind !== "number") {
    const [low, high, unit] =
      shape.kind === "string"
        ? [shape.minLength, shape.maxLength, "character"]
        : [shape.minItems, shape.maxItems, "item"];
    return span(low, high) && `of ${span(low, high)} ${unit}${(high ?? low) === 1 ? "" : "s"}`;
  }
  const [low, high] = [shape.minimum, shape.maximum].map((bound) =>
    bound !== undefined && Math.abs(bound) < INT32 ? bound : undefined,
  );
  const parts = [
    span(low, high) && `${low !== undefined && high !== undefined ? "from" : "of"} ${span(low, high)}`,
    shape.exclusiveMinimum !== undefined && `above ${shape.exclusiveMinimum}`,
    shape.exclusiveMaximum !== undefined && `below ${shape.exclusiveMaximum}`,
    shape.multipleOf !== undefined && `in steps of ${shape.multipleOf}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function phrases(shape: Alternative): string[] {
  switch (shape.kind) {
    case "any":
      return ["anything"];
    case "boolean":
      return ["true", "false"];
    case "enum":
      return shape.values.map(quote);
    case "number":
      return [`${shape.integer ? "an integer" : "a number"} ${describeLimits(shape)}`.trim()];
    case "array":
      return [`a list ${describeLimits(shape)}`.trim()];
    case "string": {
      if (isVariable(shape)) return ["a ${variable}"];
      const patterns = shape.patterns?.map((pattern) => `matching /${pattern}/`) ?? [];
      return [["a string", describeLimits(shape), patterns.join(" and ")].filter(Boolean).join(" ")];
    }
    case "object":
      return [];
  }
}

const MOST_NAMED_VARIANTS = 6;

/** What the alternatives accept, such as `an integer from 1 to 100 or a ${variable}`. */
export function describeAlternatives(options: readonly Alternative[]): string {
  const objects = options.filter((option) => option.kind === "object");
  const required = objects.map(requiredKeys);
  const keySets = [...new Set(required.map((keys) => listWords(keys.map(quote), "and")))];
  const isNamed = !keySets.includes("") && keySets.length <= MOST_NAMED_VARIANTS;
  const separator = required.some((keys) => keys.length > 1) ? "or with" : "or";
  const object = isNamed ? `an object with ${listWords(keySets, separator)}` : "an object";
  const words = [...(objects.length > 0 ? [object] : []), ...options.flatMap(phrases)];
  return listWords([...new Set(words)]) || "nothing";
}

export function describeShape(model: Model, shape: Shape): string {
  return describeAlternatives(alternatives(model, shape));
}
