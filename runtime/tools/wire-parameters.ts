import { isCallingStep } from "../../generated/calling/guards.ts";
import { ANY_PROMPT } from "../agent/check.ts";
import type { WireParameters } from "../agent/wire.ts";
import { mapValues } from "../support/objects.ts";
import { pointerSegments } from "../support/pointer.ts";
import { nearest } from "../support/spelling.ts";
import type { JsonSchema } from "./parameters.ts";

type WireProperty = WireParameters["properties"][string];

/** JSON Schema keywords that the model should hear of even where SWML has no field for them. */
const CONSTRAINT = /^(?:(?:min|max|exclusiveM)\w+|multipleOf|uniqueItems|format|pattern|enum|default)$/;
const OFTEN_MISSPELT = ["description", "properties", "required", "default", "items"];

function isWireParameters(parameters: unknown): parameters is WireParameters {
  const functions = [{ function: "probe", description: "", parameters }];
  return isCallingStep({ ai: { prompt: ANY_PROMPT, SWAIG: { functions } } });
}

function isWireProperty(property: unknown): property is WireProperty {
  return isWireParameters({ type: "object", properties: { property } });
}

function refuseMisspelling(keyword: string, place: string): void {
  const meant =
    keyword === "type" || OFTEN_MISSPELT.includes(keyword) ? undefined : nearest(keyword, OFTEN_MISSPELT);
  if (meant) throw new Error(`${place} has the keyword "${keyword}". Did you mean "${meant}"?`);
}

function typeOfValue(value: unknown): unknown {
  return value === null ? "null" : typeof value;
}

/** Fits one tool's JSON Schema into the subset that SWML has. The whole schema is still enforced. */
class Fitter {
  readonly #root: JsonSchema;
  readonly #expanding = new Set<string>();

  constructor(root: JsonSchema) {
    this.#root = root;
  }

  properties({ properties = {} }: JsonSchema, place: string): Record<string, WireProperty> {
    return mapValues(properties, (property, name) => this.#property(property, `${place}.${name}`));
  }

  #property(schema: JsonSchema, place: string): WireProperty {
    if (isWireProperty(schema)) return schema;
    if (typeof schema === "string" || !schema)
      throw new Error(`${place} must be a schema, such as { type: "string" }`);
    if (typeof schema.$ref === "string") return this.#referenced(schema.$ref, schema, place);
    const { anyOf, oneOf, allOf, type, ...common } = schema;
    const variants =
      anyOf ?? oneOf ?? allOf ?? (Array.isArray(type) ? type.map((each) => ({ type: each })) : undefined);
    if (!variants) return this.#single(schema, place);
    const typed = typeof type === "string" ? { type, ...common } : common;
    const notNull = variants.filter((variant: JsonSchema) => variant.type !== "null");
    const nullable = notNull.length < variants.length ? { nullable: true } : {};
    const fitted = notNull.map((variant) => this.#property({ ...typed, ...variant, ...nullable }, place));
    if (fitted.length === 1) return fitted[0]!;
    return variants === allOf ? { allOf: fitted } : { anyOf: fitted };
  }

  #referenced(reference: string, schema: JsonSchema, place: string): WireProperty {
    if (this.#expanding.has(reference)) return { type: "object" };
    const step = (parent: unknown, key: string): unknown => (parent as JsonSchema | undefined)?.[key];
    const target = reference.startsWith("#")
      ? pointerSegments(reference).reduce(step, this.#root)
      : undefined;
    if (!target) throw new Error(`${place} refers to ${reference}, which is not in the schema`);
    this.#expanding.add(reference);
    const fitted = this.#property({ ...target, ...schema, $ref: (target as JsonSchema).$ref }, place);
    this.#expanding.delete(reference);
    return fitted;
  }

  #single(schema: JsonSchema, place: string): WireProperty {
    const { const: constant, properties, items, description, ...rest } = schema;
    const values = constant === undefined ? schema.enum : [constant];
    // SWML cannot say "any value", and a string is what a model sends most readily.
    const type = schema.type ?? (properties ? "object" : values ? typeOfValue(values[0]) : "string");
    let fitted: Record<string, unknown> = { type };
    if (type === "array")
      fitted.items = this.#property(Array.isArray(items) ? { anyOf: items } : (items ?? {}), `${place}[]`);
    if (properties) fitted.properties = this.properties(schema, place);
    const notes: string[] = [];
    for (const [keyword, value] of Object.entries({ ...rest, ...(values && { enum: values }) })) {
      if (isWireProperty({ ...fitted, [keyword]: value })) fitted = { ...fitted, [keyword]: value };
      else if (CONSTRAINT.test(keyword)) notes.push(`${keyword}: ${JSON.stringify(value)}`);
      else if (keyword === "required")
        throw new Error(`${place} has "required", which belongs on the object around it, as a list of names`);
      else refuseMisspelling(keyword, place);
    }
    const text = [description, notes.length > 0 && `(${notes.join(", ")})`].filter(Boolean).join(" ");
    if (text || type === "null") fitted.description = text;
    if (isWireProperty(fitted)) return fitted;
    throw new Error(`${place} has the type ${JSON.stringify(type)}, which is not a JSON Schema type`);
  }
}

export function toWireParameters(schema: JsonSchema, toolName: string): WireParameters {
  const { type, required = [], properties = {} } = schema;
  const place = `Tool ${toolName}: parameters`;
  if (type !== "object") throw new Error(`${place} must be a schema of type "object"`);
  const undeclared = required.find((name) => !Object.hasOwn(properties, name));
  if (undeclared !== undefined)
    throw new Error(`${place}.required names "${undeclared}", which is not among the properties`);
  for (const keyword of Object.keys(schema)) refuseMisspelling(keyword, place);
  const wire: WireParameters = { type, properties: new Fitter(schema).properties(schema, place) };
  if (required.length > 0) wire.required = [...required];
  return wire;
}
