/** The model: SWML's facts as plain JSON. The emitters, the diagnostics and the diff all read this. */

export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | { [key: string]: Json };

export const DIALECTS = ["calling", "messaging"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** A string that is one `${…}` or `%{…}` and so may stand for a value of any type. */
export const VARIABLE_PATTERN = "^[\\$%]\\{.*\\}$";

export interface NumberShape {
  kind: "number";
  integer?: true;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
}

export interface StringShape {
  kind: "string";
  /** Every one must match. */
  patterns?: string[];
  minLength?: number;
  maxLength?: number;
  /** A hint only: `uri` cannot be enforced on a string that holds variables. */
  format?: string;
}

export interface EnumShape {
  kind: "enum";
  values: Scalar[];
}

export interface ArrayShape {
  kind: "array";
  items: Shape;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: true;
}

export interface Field {
  shape: Shape;
  required?: true;
  default?: Json;
  /** Stands for a default that is a passage of upstream's prose, which we may not copy. */
  defaultDigest?: string;
  deprecated?: true;
}

export interface ObjectShape {
  kind: "object";
  fields: Record<string, Field>;
  /** The values of all other keys. An object without it is closed. */
  rest?: Shape;
  minProperties?: number;
  maxProperties?: number;
}

/** With no variants it accepts nothing. An enum beside a plain string is an open enum. */
export interface UnionShape {
  kind: "union";
  variants: Shape[];
  /** Variants may overlap, and a value that matches two is refused. */
  exclusive?: true;
}

export interface RefShape {
  kind: "ref";
  name: string;
}

export type Shape =
  | { kind: "any" }
  | { kind: "boolean" }
  | NumberShape
  | StringShape
  | EnumShape
  | ArrayShape
  | ObjectShape
  | UnionShape
  | RefShape;

/** A definition that code starts from, and which way its values travel. */
export interface Root {
  definition: string;
  direction: "send" | "receive";
}

export interface Model {
  modelVersion: 1;
  dialect: Dialect;
  /**
   * `document` and `step` always; `action` where the dialect has tools; then the webhook payloads.
   * `step` and `action` are unions of objects, each named by its one required field.
   */
  roots: { document: Root; step: Root } & Record<string, Root>;
  definitions: Record<string, Shape>;
}
