import { alternatives, isVariable, requiredKeys, type Alternative } from "../../runtime/model/navigate.ts";
import { acceptsScalar } from "../../runtime/model/scalars.ts";
import type { Model, Shape } from "../../schema/model.ts";
import { picker } from "./mutations.ts";

const TEXTS = ["word", "", "next", "say:Hi", "https://example.com/a", "prompt:x", "5m", "1m5s", "7", "${x}"];

/** Documents drawn from a model, to reach the fields that no real document uses. Nearly all are valid. */
export function sampleDocuments(model: Model, count: number, seed: number): unknown[] {
  const pick = picker(seed);
  function sampleOf(shape: Alternative, depth: number): unknown {
    const some = (least = 0) => Array.from({ length: Math.max(least, depth > 0 ? pick([1, 1, 2]) : 0) });
    switch (shape.kind) {
      case "any":
        return pick([1, "x", null, { a: [] }]);
      case "boolean":
        return pick([true, false]);
      case "enum":
        return pick(shape.values);
      case "string":
        return isVariable(shape) ? "${x}" : (pick(TEXTS.filter((text) => acceptsScalar(shape, text))) ?? "");
      case "number":
        return pick(
          [shape.minimum, shape.maximum, 0.5, 1, -3, 70_000].filter((each) => acceptsScalar(shape, each)),
        );
      case "array":
        return some(shape.minItems).map(() => draw(shape.items, depth - 1));
      case "object": {
        const names = Object.keys(shape.fields);
        const optional =
          names.length > 0 ? [...some(shape.minProperties), ...some()].map(() => pick(names)) : [];
        const entries = [...requiredKeys(shape), ...optional].map((key) => [
          key,
          draw(shape.fields[key]!.shape, depth - 1),
        ]);
        if (shape.rest && depth > 0 && pick([true, false]))
          entries.push(["extra", draw(shape.rest, depth - 1)]);
        return Object.fromEntries(entries);
      }
    }
  }
  function draw(shape: Shape, depth: number): unknown {
    const options = alternatives(model, shape);
    if (options.length === 0) return null;
    // Tools are where most of the language is, so the ai verb is drawn more often than its share.
    const ai = options.find((each) => each.kind === "object" && each.fields.ai);
    const option = depth < -2 ? options[0]! : ai && depth > 8 && pick([true, false]) ? ai : pick(options);
    return sampleOf(option, depth);
  }
  return Array.from({ length: count }, () =>
    draw({ kind: "ref", name: model.roots.document.definition }, pick([6, 9, 14])),
  );
}
