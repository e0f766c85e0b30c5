/** Shorthands for writing shapes by hand. */
import {
  VARIABLE_PATTERN,
  type Field,
  type NumberShape,
  type ObjectShape,
  type Scalar,
  type Shape,
} from "./model.ts";

export const anything: Shape = { kind: "any" };
export const boolean: Shape = { kind: "boolean" };
export const number: Shape = { kind: "number" };
export const string: Shape = { kind: "string" };

export function integer(range: Pick<NumberShape, "minimum" | "maximum"> = {}): Shape {
  return { kind: "number", integer: true, ...range };
}

export function matching(pattern: string): Shape {
  return { kind: "string", patterns: [pattern] };
}

export function oneOf(...values: Scalar[]): Shape {
  return { kind: "enum", values };
}

export function either(...variants: Shape[]): Shape {
  return { kind: "union", variants };
}

export function listOf(items: Shape): Shape {
  return { kind: "array", items };
}

/** A key that ends in `!` is required. */
export function object(keys: Record<string, Shape>, rest?: Shape): ObjectShape {
  const fields = Object.entries(keys).map(([key, shape]): [string, Field] =>
    key.endsWith("!") ? [key.slice(0, -1), { shape, required: true }] : [key, { shape }],
  );
  return { kind: "object", fields: Object.fromEntries(fields), ...(rest && { rest }) };
}

export function named(name: string): Shape {
  return { kind: "ref", name };
}

/** Whatever shape upstream gives the field at `path`. */
export function like(path: string): Shape {
  return named(`@${path}`);
}

export const variable: Shape = matching(VARIABLE_PATTERN);
export const flag: Shape = either(boolean, variable);
export const data: Shape = object({}, anything);
