import type { Model, NumberShape, ObjectShape, Shape, StringShape } from "../../schema/model.ts";
import { own } from "../support/objects.ts";
import { alternatives, requiredKeys, resolve, shapeOfKey, type Alternative } from "./navigate.ts";
import { acceptsScalar } from "./scalars.ts";

function spans(wide: readonly (number | undefined)[], narrow: readonly (number | undefined)[]): boolean {
  return (wide[0] ?? 0) <= (narrow[0] ?? 0) && (wide[1] ?? Infinity) >= (narrow[1] ?? Infinity);
}

function coversNumber(wide: NumberShape, narrow: NumberShape): boolean {
  const { minimum = -Infinity, exclusiveMinimum = -Infinity } = narrow;
  const { maximum = Infinity, exclusiveMaximum = Infinity } = narrow;
  const { exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = wide;
  return (
    (!wide.integer || narrow.integer === true) &&
    (wide.minimum ?? -Infinity) <= Math.max(minimum, exclusiveMinimum) &&
    (wide.maximum ?? Infinity) >= Math.min(maximum, exclusiveMaximum) &&
    (above === undefined || above < minimum || above <= exclusiveMinimum) &&
    (below === undefined || below > maximum || below >= exclusiveMaximum) &&
    (multipleOf === undefined || multipleOf === narrow.multipleOf)
  );
}

/** The same pattern, or that pattern as the last of several alternatives. */
function coversPattern(wide: string, narrow: string): boolean {
  return wide === narrow || (wide.endsWith(`|${narrow}`) && !wide.endsWith(`\\|${narrow}`));
}

function coversString(wide: StringShape, narrow: StringShape): boolean {
  return (
    spans([wide.minLength, wide.maxLength], [narrow.minLength, narrow.maxLength]) &&
    (wide.patterns ?? []).every((pattern) => narrow.patterns?.some((each) => coversPattern(pattern, each)))
  );
}

export type Covers = (wide: Shape, narrow: Shape) => boolean;

/**
 * Makes a test of whether a shape accepts all that another does. It errs towards "no", and it
 * remembers its answers, so neither model may change what it accepts while the test is in use.
 * With `ignoreOverlap`, an exclusive union counts as a plain one.
 */
export function coverage(
  wideModel: Model,
  narrowModel: Model = wideModel,
  { ignoreOverlap = false } = {},
): Covers {
  const answers = new Map<Shape, Map<Shape, boolean>>();
  const assumptions: (() => void)[] = [];

  function coversObject(wide: ObjectShape, narrow: ObjectShape): boolean {
    const keys = new Set([...Object.keys(narrow.fields), ...Object.keys(wide.fields)]);
    const coversValue = (wideValue: Shape | undefined, narrowValue: Shape | undefined): boolean =>
      !narrowValue || covers(wideValue ?? { kind: "union", variants: [] }, narrowValue);
    return (
      requiredKeys(wide).every((key) => own(narrow.fields, key)?.required) &&
      spans([wide.minProperties, wide.maxProperties], [narrow.minProperties, narrow.maxProperties]) &&
      coversValue(wide.rest, narrow.rest) &&
      [...keys].every((key) => coversValue(shapeOfKey(wide, key), shapeOfKey(narrow, key)))
    );
  }

  function compare(wide: Alternative, narrow: Alternative): boolean {
    if (wide.kind === "number" && narrow.kind === "number") return coversNumber(wide, narrow);
    if (wide.kind === "string" && narrow.kind === "string") return coversString(wide, narrow);
    if (wide.kind === "object" && narrow.kind === "object") return coversObject(wide, narrow);
    if (wide.kind !== "array" || narrow.kind !== "array") return true;
    return (
      spans([wide.minItems, wide.maxItems], [narrow.minItems, narrow.maxItems]) &&
      (!wide.uniqueItems || narrow.uniqueItems === true) &&
      covers(wide.items, narrow.items)
    );
  }

  /** Recursive shapes are assumed to fit while they are compared; what rested on a wrong guess is forgotten. */
  function coversAlternative(wide: Alternative, narrow: Alternative): boolean {
    if (wide === narrow || wide.kind === "any") return true;
    if (wide.kind !== narrow.kind) return false;
    const known = answers.get(wide) ?? new Map<Shape, boolean>();
    answers.set(wide, known);
    const answer = known.get(narrow);
    if (answer !== undefined) return answer;
    const mark = assumptions.length;
    known.set(narrow, true);
    assumptions.push(() => known.delete(narrow));
    if (compare(wide, narrow)) return true;
    for (const forget of assumptions.splice(mark)) forget();
    known.set(narrow, false);
    return false;
  }

  function covers(wide: Shape, narrow: Shape): boolean {
    const target = resolve(wideModel, wide);
    if (target === resolve(narrowModel, narrow)) return true;
    if (target.kind === "union" && target.exclusive && !ignoreOverlap) return false;
    const options = alternatives(wideModel, wide);
    return alternatives(narrowModel, narrow).every((each) => {
      const values = each.kind === "enum" ? each.values : each.kind === "boolean" ? [true, false] : undefined;
      if (values) return values.every((value) => options.some((option) => acceptsScalar(option, value)));
      return options.some((option) => coversAlternative(option, each));
    });
  }

  return covers;
}

/** Whether no value can match both shapes. It errs towards "no". */
export function areDisjoint(model: Model, first: Shape, second: Shape, depth = 3): boolean {
  const excludes = (a: Alternative, b: Alternative): boolean => {
    if (a.kind === "enum") return !a.values.some((value) => acceptsScalar(b, value));
    if (a.kind === "any" || b.kind === "any" || b.kind === "enum") return false;
    if (a.kind !== "object" || b.kind !== "object") return a.kind !== b.kind;
    return requiredKeys(a).some((key) => {
      const other = shapeOfKey(b, key);
      return !other || (depth > 0 && areDisjoint(model, a.fields[key]!.shape, other, depth - 1));
    });
  };
  const others = alternatives(model, second);
  return alternatives(model, first).every((a) => others.every((b) => excludes(a, b) || excludes(b, a)));
}
