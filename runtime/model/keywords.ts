import { childPointer } from "../support/pointer.ts";

/** A JSON Schema that has passed its meta-schema, as far as we read it. */
export type Schema = boolean | SchemaObject;

export interface SchemaObject extends Limits {
  $id?: string;
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  not?: Schema;
  pattern?: string;
  format?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  default?: unknown;
  deprecated?: boolean;
}

/** The numeric keywords, by the JSON type that each constrains. The model spells them the same. */
export const LIMITS = {
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
  object: ["minProperties", "maxProperties"],
} as const;

export type LimitedKind = keyof typeof LIMITS;
export type Limit = (typeof LIMITS)[LimitedKind][number];
export type Limits = { [Name in Limit]?: number } & { uniqueItems?: boolean };

/** Keywords that give a value its structure. */
export const STRUCTURE = [
  "items",
  "properties",
  "required",
  "additionalProperties",
  "unevaluatedProperties",
] as const;

const KNOWN = new Set([
  ...Object.values(LIMITS).flat(),
  ...STRUCTURE,
  ..."$ref type const enum anyOf oneOf allOf not pattern format uniqueItems default deprecated".split(" "),
  // Annotations, which say nothing of what is valid.
  ..."$schema $id $defs definitions $comment title description examples readOnly writeOnly".split(" "),
  ..."contentEncoding contentMediaType".split(" "),
]);

export function unsupported(what: string, pointer: string): Error {
  return new Error(`unsupported ${what} at #${pointer}`);
}

export function checkKeywords(schema: SchemaObject, pointer: string): void {
  const unknown = Object.keys(schema).find((key) => !KNOWN.has(key) && !key.startsWith("x-"));
  if (unknown !== undefined) throw unsupported(`keyword "${unknown}"`, childPointer(pointer, unknown));
}

export function limitsOf(kind: LimitedKind, source: Limits): Limits {
  const present = LIMITS[kind].filter((name) => source[name] !== undefined);
  return Object.fromEntries(present.map((name) => [name, source[name]]));
}
