import type { Field, Model, ObjectShape, Shape, UnionShape } from "../../schema/model.ts";
import { own } from "../support/objects.ts";
import { areDisjoint, coverage, type Covers } from "./covers.ts";
import { allShapes, reachable, resolve } from "./navigate.ts";

/** Changes a shape where it stands, so that all that holds it sees the change. */
export function overwrite(target: Shape, replacement: Shape): void {
  const copy = { ...replacement };
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
  Object.assign(target, copy);
}

function flatten(shapes: Shape[]): Shape[] {
  const variants = shapes.flatMap((each) =>
    each.kind === "union" && !each.exclusive ? flatten(each.variants) : [each],
  );
  const values = [...new Set(variants.flatMap((each) => (each.kind === "enum" ? each.values : [])))];
  const firstEnum = variants.findIndex((each) => each.kind === "enum");
  return variants.flatMap((each, index): Shape[] => {
    if (each.kind !== "enum") return [each];
    return index === firstEnum ? [{ kind: "enum", values }] : [];
  });
}

function factsOf(value: Field | ObjectShape): string {
  const facts = Object.entries(value).filter(([key]) => !["shape", "fields", "rest"].includes(key));
  return JSON.stringify(facts.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Two objects that differ in the values of one field alone are one object. */
function merge(a: ObjectShape, b: ObjectShape, covers: Covers): ObjectShape | undefined {
  const same = (x: Shape | undefined, y: Shape | undefined): boolean =>
    x && y ? covers(x, y) && covers(y, x) : x === y;
  const keys = Object.keys(a.fields);
  const isAlike = (key: string): boolean => {
    const other = own(b.fields, key);
    return other !== undefined && factsOf(other) === factsOf(a.fields[key]!);
  };
  if (keys.length !== Object.keys(b.fields).length || !keys.every(isAlike)) return undefined;
  if (factsOf(a) !== factsOf(b) || !same(a.rest, b.rest)) return undefined;
  const differing = keys.filter((key) => !same(a.fields[key]?.shape, b.fields[key]?.shape));
  if (differing.length > 1) return undefined;
  const merged = structuredClone(a);
  for (const key of differing) {
    const field = merged.fields[key]!;
    field.shape = { kind: "union", variants: flatten([field.shape, structuredClone(b.fields[key]!.shape)]) };
  }
  return merged;
}

function simplifyUnion(model: Model, union: UnionShape, covers: Covers): void {
  const kept: Shape[] = [];
  // An enum beside a plain string is kept for its completions.
  const absorbs = (wide: Shape, narrow: Shape): boolean =>
    resolve(model, narrow).kind !== "enum" && covers(wide, narrow);
  const join = (earlier: Shape, later: Shape): Shape | undefined => {
    const [a, b] = [resolve(model, earlier), resolve(model, later)];
    if (a.kind === "object" && b.kind === "object") return a === b ? earlier : merge(a, b, covers);
    return absorbs(earlier, later) ? earlier : absorbs(later, earlier) ? later : undefined;
  };
  for (const variant of flatten(union.variants)) {
    const joined = kept.map((earlier) => join(earlier, variant));
    const index = joined.findIndex(Boolean);
    if (index < 0) kept.push(variant);
    else kept[index] = joined[index]!;
  }
  const only = kept.length === 1 ? kept[0] : kept.find((each) => each.kind === "any");
  overwrite(union, only ?? { kind: "union", variants: kept });
}

/** Rewrites a model, in place, into the plainest one that accepts the same values. */
export function simplify(model: Model): Model {
  const covers = coverage(model);
  for (const shape of allShapes(model)) {
    if (shape.kind !== "union" || !shape.exclusive) continue;
    const { variants } = shape;
    const isApart = (a: Shape, index: number): boolean =>
      variants.slice(index + 1).every((b) => areDisjoint(model, a, b));
    if (variants.every(isApart)) delete shape.exclusive;
  }
  for (const shape of allShapes(model)) {
    if (shape.kind === "union" && !shape.exclusive) simplifyUnion(model, shape, covers);
  }
  const roots = Object.values(model.roots).map((root) => root.definition);
  const names = [...reachable(model, roots)].toSorted();
  model.definitions = Object.fromEntries(names.map((name) => [name, model.definitions[name]!]));
  return model;
}
