import type { NumberShape, Scalar, StringShape } from "../../schema/model.ts";
import type { Alternative } from "./navigate.ts";

const compiled = new Map<string, RegExp>();

export function regExpOf(pattern: string): RegExp {
  let regExp = compiled.get(pattern);
  if (!regExp) compiled.set(pattern, (regExp = new RegExp(pattern, "u")));
  return regExp;
}

function acceptsNumber(shape: NumberShape, value: number): boolean {
  return (
    (shape.integer ? Number.isInteger(value) : Number.isFinite(value)) &&
    value >= (shape.minimum ?? -Infinity) &&
    value <= (shape.maximum ?? Infinity) &&
    value > (shape.exclusiveMinimum ?? -Infinity) &&
    value < (shape.exclusiveMaximum ?? Infinity) &&
    (shape.multipleOf === undefined || Number.isInteger(value / shape.multipleOf))
  );
}

function acceptsString({ minLength, maxLength, patterns }: StringShape, value: string): boolean {
  if (minLength !== undefined || maxLength !== undefined) {
    const characters = Array.from(value).length;
    if (characters < (minLength ?? 0) || characters > (maxLength ?? Infinity)) return false;
  }
  return patterns?.every((pattern) => regExpOf(pattern).test(value)) ?? true;
}

/** Whether `shape` accepts a value that is neither an object nor a list. */
export function acceptsScalar(shape: Alternative, value: unknown): boolean {
  switch (shape.kind) {
    case "any":
      return true;
    case "boolean":
      return typeof value === "boolean";
    case "number":
      return typeof value === "number" && acceptsNumber(shape, value);
    case "string":
      return typeof value === "string" && acceptsString(shape, value);
    case "enum":
      return shape.values.includes(value as Scalar);
    default:
      return false;
  }
}
