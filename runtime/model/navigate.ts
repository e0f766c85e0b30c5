import {
  VARIABLE_PATTERN,
  type Field,
  type Model,
  type ObjectShape,
  type RefShape,
  type Shape,
  type UnionShape,
} from "../../schema/model.ts";
import { own } from "../support/objects.ts";

/** A shape that is neither a reference nor a union. */
export type Alternative = Exclude<Shape, RefShape | UnionShape>;

export function resolve(model: Model, shape: Shape): Exclude<Shape, RefShape> {
  if (shape.kind !== "ref") return shape;
  const target = own(model.definitions, shape.name);
  if (!target) throw new Error(`The model has no definition named ${shape.name}`);
  return resolve(model, target);
}

/** Everything that a shape accepts, with references followed and unions flattened. */
export function alternatives(model: Model, shape: Shape): Alternative[] {
  const target = resolve(model, shape);
  return target.kind === "union" ? target.variants.flatMap((each) => alternatives(model, each)) : [target];
}

export function isVariable(shape: Shape): boolean {
  if (shape.kind !== "string" || shape.minLength !== undefined || shape.maxLength !== undefined) return false;
  return shape.patterns?.length === 1 && shape.patterns[0] === VARIABLE_PATTERN;
}

export function requiredKeys(object: ObjectShape): string[] {
  return Object.keys(object.fields).filter((key) => object.fields[key]?.required);
}

/** The shape of an object's value under `key`, or nothing if the object refuses that key. */
export function shapeOfKey(object: ObjectShape, key: string): Shape | undefined {
  return own(object.fields, key)?.shape ?? object.rest;
}

/** The objects that a shape may be or, through lists, hold. */
export function objectsIn(model: Model, shape: Shape, seen = new Set<Shape>()): ObjectShape[] {
  return alternatives(model, shape).flatMap((each) => {
    if (seen.has(each)) return [];
    seen.add(each);
    if (each.kind === "array") return objectsIn(model, each.items, seen);
    return each.kind === "object" ? [each] : [];
  });
}

export function rootShape(model: Model, root: string): Shape | undefined {
  const name = own(model.roots, root)?.definition;
  return name === undefined ? undefined : { kind: "ref", name };
}

/** A verb or an action: the object that holds it, and its own field there. */
export interface Member {
  name: string;
  object: ObjectShape;
  field: Field;
}

export type Family = "step" | "action";

export function members(model: Model, root: Family): Member[] {
  const shape = rootShape(model, root);
  return (shape ? objectsIn(model, shape) : []).flatMap((object) => {
    const [name] = requiredKeys(object);
    return name === undefined ? [] : [{ name, object, field: object.fields[name]! }];
  });
}

export function familiesByObject(model: Model): Map<Shape, Family> {
  const entries = (family: Family): [Shape, Family][] =>
    members(model, family).map(({ object }) => [object, family]);
  return new Map([...entries("step"), ...entries("action")]);
}

/**
 * The fields at a path as users think of it: `connect.timeout`, `ai.SWAIG.functions.description`,
 * `action.hold`. It starts with a verb or a root, passes through lists and every variant of a union,
 * and names the values of a map `*`.
 */
export function fieldsAt(model: Model, path: string, verbs = members(model, "step")): Field[] {
  const [first = "", ...keys] = path.split(".");
  const verb = verbs.find(({ name }) => name === first);
  const root = rootShape(model, first);
  let fields: Field[] = verb ? [verb.field] : root ? [{ shape: root }] : [];
  for (const key of keys) {
    fields = objectsOf(model, fields).flatMap((object) => {
      if (key === "*") return object.rest ? [{ shape: object.rest }] : [];
      return own(object.fields, key) ?? [];
    });
  }
  return fields;
}

function objectsOf(model: Model, fields: Field[]): ObjectShape[] {
  const seen = new Set<Shape>();
  return fields.flatMap(({ shape }) => objectsIn(model, shape, seen));
}

export function objectsAt(model: Model, path: string, verbs?: Member[]): ObjectShape[] {
  return objectsOf(model, fieldsAt(model, path, verbs));
}

/** The keys that the objects at a path know. */
export function keysAt(model: Model, path: string): string[] {
  return [...new Set(objectsAt(model, path).flatMap((object) => Object.keys(object.fields)))];
}

export function children(shape: Shape): Shape[] {
  if (shape.kind === "union") return shape.variants;
  if (shape.kind === "array") return [shape.items];
  if (shape.kind !== "object") return [];
  const shapes = Object.values(shape.fields).map((field) => field.shape);
  return shape.rest ? [...shapes, shape.rest] : shapes;
}

/** Every shape written in the model, each before the one that holds it. */
export function allShapes(model: Model): Shape[] {
  const descend = (shape: Shape): Shape[] => [...children(shape).flatMap(descend), shape];
  return Object.values(model.definitions).flatMap(descend);
}

/** The names of the definitions that `starts` lead to, those included. */
export function reachable(model: Model, starts: string[]): Set<string> {
  const names = new Set(starts);
  const visit = (shape: Shape): void => {
    if (shape.kind === "ref") names.add(shape.name);
    children(shape).forEach(visit);
  };
  for (const name of names) visit(model.definitions[name]!);
  return names;
}
