import { createHash } from "node:crypto";
import type { Field, Json, ObjectShape, Scalar, Shape } from "../../schema/model.ts";
import { isObject, own } from "../support/objects.ts";
import { childPointer, pointerSegments } from "../support/pointer.ts";
import { numberShape, relevantTo, stringShape, tighten, type Constraints } from "./constraints.ts";
import {
  checkKeywords,
  limitsOf,
  STRUCTURE,
  unsupported,
  type Schema,
  type SchemaObject,
} from "./keywords.ts";
import type { Alternative } from "./navigate.ts";
import { acceptsScalar } from "./scalars.ts";

export const DOCUMENT = "Document";
const JSON_TYPES = ["null", "boolean", "number", "string", "array", "object"];
const SENTENCE = /(\S+\s+){6}/;

function isEmpty(value: unknown): boolean {
  return value === true || (isObject(value) && Object.keys(value).length === 0);
}

function acceptsNothing(schema: Schema): boolean {
  return schema === false || (schema !== true && isEmpty(schema.not));
}

function unionOf(variants: Shape[]): Shape {
  return variants.length === 1 ? variants[0]! : { kind: "union", variants };
}

/** Reads a JSON Schema into definitions of our model, keeping its facts and none of its prose. */
class Distiller {
  readonly definitions: Record<string, Shape> = {};
  readonly #root: SchemaObject;
  /** By pointer, and by the constraints that a `$ref` adds to its target. */
  readonly #names = new Map<string, string>();

  constructor(root: SchemaObject) {
    this.#root = root;
    this.#define(root, "", {});
  }

  #target(ref: string, from: string): [Schema, string] {
    const [file = "", fragment = ""] = ref.split("#");
    if (file !== "" && !`/${this.#root.$id}`.endsWith(`/${file}`) && file !== "SWMLObject.json") {
      throw unsupported(`reference to another file, "${ref}",`, `${from}/$ref`);
    }
    const pointer = decodeURIComponent(fragment);
    const target = pointerSegments(pointer).reduce<unknown>(
      (node, key) =>
        typeof node === "object" && node ? own(node as Record<string, unknown>, key) : undefined,
      pointer === "" || pointer.startsWith("/") ? this.#root : undefined,
    );
    if (isObject(target) || typeof target === "boolean") return [target, pointer];
    throw new Error(`the reference "${ref}" at #${from} leads nowhere`);
  }

  #define(schema: Schema, pointer: string, constraints: Constraints): Shape {
    const identity = pointer + JSON.stringify(constraints);
    let name = this.#names.get(identity);
    if (name === undefined) {
      name = pointerSegments(pointer).at(-1) ?? DOCUMENT;
      while (name in this.definitions) name = `Other${name}`;
      this.#names.set(identity, name);
      // Reserved first, since the definition may lead back to itself.
      this.definitions[name] = { kind: "any" };
      this.definitions[name] = this.#shape(schema, pointer, constraints);
    }
    return { kind: "ref", name };
  }

  #reference(ref: string, from: string, constraints: Constraints): Shape {
    const [target, pointer] = this.#target(ref, from);
    if (typeof target === "boolean") return this.#shape(target, pointer, constraints);
    const added = relevantTo(target.type, constraints);
    const isScalar = typeof target.type === "string" && !["object", "array"].includes(target.type);
    if (isScalar && !isEmpty(added)) return this.#shape(target, pointer, added);
    return this.#define(target, pointer, added);
  }

  #shape(schema: Schema, pointer: string, outer: Constraints = {}): Shape {
    if (acceptsNothing(schema)) return unionOf([]);
    if (typeof schema === "boolean") return this.#shape({}, pointer, outer);
    checkKeywords(schema, pointer);
    const constraints = tighten(outer, schema, pointer);
    const applicators = (["$ref", "anyOf", "oneOf", "allOf", "const", "enum"] as const).filter(
      (key) => schema[key] !== undefined,
    );
    const [applicator] = applicators;
    const structure = [...STRUCTURE, "not" as const].find((key) => schema[key] !== undefined);
    if (schema.allOf && applicators.length === 1 && (structure || schema.allOf.length > 1)) {
      return this.#object(schema, pointer, constraints);
    }
    const clash = applicators[1] ?? (applicator && structure);
    if (clash) throw unsupported(`"${clash}" beside "${applicator}"`, childPointer(pointer, clash));

    if (schema.$ref !== undefined) return this.#reference(schema.$ref, pointer, constraints);
    const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (branches) {
      const variants = branches.map((each, index) =>
        this.#shape(each, `${pointer}/${applicator}/${index}`, constraints),
      );
      return schema.oneOf ? { kind: "union", variants, exclusive: true } : unionOf(variants);
    }
    if (!applicator && !structure && isEmpty(constraints)) return { kind: "any" };
    if (schema.not && schema.type !== "object") throw unsupported('keyword "not"', `${pointer}/not`);
    const types = constraints.types ?? JSON_TYPES;
    const variants = types.map((type) => this.#typed(type, schema, pointer, constraints));
    if (!applicator) return unionOf(variants);

    const listed = schema.enum ?? [schema.const];
    if (listed.some((value) => typeof value === "object" && value !== null)) {
      throw unsupported(`object or list in "${applicator}"`, `${pointer}/${applicator}`);
    }
    const values = listed.filter((value) => variants.some((variant) => acceptsScalar(variant, value)));
    return values.length > 0 ? { kind: "enum", values: values as Scalar[] } : unionOf([]);
  }

  #typed(type: string, schema: SchemaObject, pointer: string, constraints: Constraints): Alternative {
    if (type === "null") return { kind: "enum", values: [null] };
    if (type === "boolean") return { kind: "boolean" };
    if (type === "string") return stringShape(constraints);
    if (type === "object") return this.#object(schema, pointer, constraints);
    if (type !== "array") return numberShape(constraints, type === "integer");
    const items = this.#shape(schema.items ?? true, `${pointer}/items`);
    const { minItems, maxItems, uniqueItems } = constraints;
    const length = limitsOf("array", { minItems, maxItems });
    return { kind: "array", items, ...length, uniqueItems: uniqueItems || undefined };
  }

  /** An object schema and the open ones that it extends with `allOf`. */
  #parts(schema: SchemaObject, pointer: string): [SchemaObject, string][] {
    const bases = (schema.allOf ?? []).flatMap((entry, index) => {
      const at = `${pointer}/allOf/${index}`;
      const [base, basePointer] =
        typeof entry === "object" && entry.$ref ? this.#target(entry.$ref, at) : [entry, at];
      const isPlain = (key: string): boolean =>
        /^(type|properties|required|allOf|title|description|examples|\$id|\$schema|x-.*)$/.test(key);
      if (!isObject(base) || (base.type ?? "object") !== "object" || !Object.keys(base).every(isPlain)) {
        throw unsupported('"allOf" over anything but open objects', at);
      }
      return this.#parts(base, basePointer);
    });
    if (bases.length > 0 && schema.additionalProperties !== undefined) {
      throw unsupported('"additionalProperties" beside "allOf"', `${pointer}/additionalProperties`);
    }
    return [...bases, [schema, pointer]];
  }

  #object(schema: SchemaObject, pointer: string, constraints: Constraints): ObjectShape {
    const restKey =
      schema.additionalProperties === undefined ? "unevaluatedProperties" : "additionalProperties";
    const restSchema = schema[restKey] ?? true;
    const rest = (): Shape => this.#shape(restSchema, `${pointer}/${restKey}`);
    const parts = this.#parts(schema, pointer);
    const fields = new Map<string, Field>();
    for (const [part, partPointer] of parts) {
      for (const [key, property] of Object.entries(part.properties ?? {})) {
        const at = childPointer(`${partPointer}/properties`, key);
        if (fields.has(key) || key === "__proto__") throw unsupported(`second meaning of "${key}"`, at);
        fields.set(key, { shape: this.#shape(property, at), ...this.#annotations(property, at) });
      }
    }
    for (const key of parts.flatMap(([part]) => part.required ?? [])) {
      fields.set(key, { ...(fields.get(key) ?? { shape: rest() }), required: true });
    }
    if (schema.not !== undefined) {
      const banned = isObject(schema.not) && Object.keys(schema.not).length === 1 ? schema.not.required : [];
      if (!Array.isArray(banned) || banned.length !== 1) throw unsupported('keyword "not"', `${pointer}/not`);
      fields.set(String(banned[0]), { ...fields.get(String(banned[0])), shape: unionOf([]) });
    }
    return {
      kind: "object",
      fields: Object.fromEntries(fields),
      ...(!acceptsNothing(restSchema) && { rest: rest() }),
      ...limitsOf("object", constraints),
    };
  }

  /** A property's default and deprecation, which may stand on the definition that it refers to. */
  #annotations(property: Schema, pointer: string): Omit<Field, "shape"> {
    if (typeof property === "boolean") return {};
    const [target] = property.$ref === undefined ? [] : this.#target(property.$ref, pointer);
    const { default: value, deprecated } = { ...(typeof target === "object" && target), ...property };
    const facts: Omit<Field, "shape"> = deprecated ? { deprecated } : {};
    if (typeof value === "string" && SENTENCE.test(value)) {
      return { defaultDigest: createHash("sha256").update(value).digest("hex").slice(0, 12), ...facts };
    }
    return value === undefined ? facts : { default: value as Json, ...facts };
  }
}

export function distil(schema: SchemaObject): Record<string, Shape> {
  // Through JSON, to drop undefined values and to leave no shape shared between two places.
  return JSON.parse(JSON.stringify(new Distiller(schema).definitions)) as Record<string, Shape>;
}
