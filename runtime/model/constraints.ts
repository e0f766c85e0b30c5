import type { NumberShape, StringShape } from "../../schema/model.ts";
import { LIMITS, limitsOf, unsupported, type Limits, type SchemaObject } from "./keywords.ts";
import { regExpOf } from "./scalars.ts";

/** What a schema demands of a value besides its structure. These pass down into `$ref` and `anyOf`. */
export interface Constraints extends Limits {
  types?: string[];
  patterns?: string[];
  format?: string;
}

function sharedTypes(outer: string[] | undefined, inner: string[]): string[] {
  if (!outer) return inner;
  const isNumeric = (type: string): boolean => type === "number" || type === "integer";
  return inner.flatMap((type) => {
    if (outer.includes(type)) return [type];
    return isNumeric(type) && outer.some(isNumeric) ? ["integer"] : [];
  });
}

/** The constraints of `schema` together with those around it. */
export function tighten(outer: Constraints, schema: SchemaObject, pointer: string): Constraints {
  const result = { ...outer };
  for (const name of Object.values(LIMITS).flat()) {
    const [mine, theirs = mine] = [schema[name], outer[name]];
    if (mine === undefined || theirs === undefined) continue;
    if (name === "multipleOf" && mine !== theirs) throw unsupported("second multipleOf", pointer);
    result[name] = /min/i.test(name) ? Math.max(mine, theirs) : Math.min(mine, theirs);
  }
  if (schema.type) result.types = sharedTypes(outer.types, [schema.type].flat());
  if (schema.uniqueItems) result.uniqueItems = true;
  if (schema.format) result.format = schema.format;
  if (schema.pattern !== undefined) {
    try {
      regExpOf(schema.pattern);
    } catch {
      throw unsupported("regular expression", `${pointer}/pattern`);
    }
    result.patterns = [...new Set([schema.pattern, ...(outer.patterns ?? [])])];
  }
  return result;
}

export function numberShape(constraints: Constraints, integer: boolean): NumberShape {
  return { kind: "number", ...(integer && { integer }), ...limitsOf("number", constraints) };
}

export function stringShape(constraints: Constraints): StringShape {
  const { patterns, format } = constraints;
  return {
    kind: "string",
    ...(patterns && { patterns }),
    ...limitsOf("string", constraints),
    ...(format && { format }),
  };
}

/** Drops what cannot affect a value of the given type, such as a `minimum` beside a string. */
export function relevantTo(type: SchemaObject["type"], constraints: Constraints): Constraints {
  if (typeof type !== "string" || constraints.types?.includes(type) === false) return constraints;
  if (type === "number" || type === "integer") return limitsOf("number", constraints);
  if (type === "object") return limitsOf("object", constraints);
  const { patterns, uniqueItems } = constraints;
  if (type === "string") return { ...limitsOf("string", constraints), ...(patterns && { patterns }) };
  return type === "array" ? { ...limitsOf("array", constraints), ...(uniqueItems && { uniqueItems }) } : {};
}
