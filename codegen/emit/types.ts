import { compile, type JSONSchema } from "json-schema-to-typescript";
import { quote } from "../../runtime/model/describe.ts";
import { allShapes, alternatives, members, requiredKeys } from "../../runtime/model/navigate.ts";
import { mapValues } from "../../runtime/support/objects.ts";
import type { Model, ObjectShape, Shape, StringShape } from "../../schema/model.ts";
import type { Hover } from "../hover.ts";
import { familiesOf, familyKeyName, memberNames } from "../naming.ts";
import { templateLiterals } from "./template-literal.ts";

/** TypeScript lets a union's object borrow keys from the other variants, unless each is ruled out. */
function borrowableKeys(model: Model): Map<Shape, Set<string>> {
  const borrowable = new Map<Shape, Set<string>>();
  for (const union of allShapes(model).filter((shape) => shape.kind === "union")) {
    const objects = alternatives(model, union).filter((shape) => shape.kind === "object");
    const keys = objects.flatMap((object) => Object.keys(object.fields));
    for (const object of objects.filter(({ rest }) => !rest)) {
      const foreign = keys.filter((key) => !Object.hasOwn(object.fields, key));
      borrowable.set(object, new Set([...(borrowable.get(object) ?? []), ...foreign]));
    }
  }
  return borrowable;
}

function stringType({ patterns }: StringShape): string {
  return (patterns?.[0] === undefined ? undefined : templateLiterals(patterns[0])?.join(" | ")) ?? "string";
}

/** The model as the JSON Schema from which json-schema-to-typescript makes exact types. */
function typeSchemas(model: Model, hover: Hover): Record<string, JSONSchema> {
  const borrowable = borrowableKeys(model);
  const documented = new Map<string, string>();
  const familyOf = new Map<Shape, string>();
  const extra: Record<string, JSONSchema> = {};
  for (const family of familiesOf(model)) {
    const all = members(model, family);
    extra[familyKeyName(model, family)] = { enum: all.map(({ name }) => name) };
    for (const { name, object, field } of all) {
      familyOf.set(object, familyKeyName(model, family));
      documented.set(memberNames(model, family, name).value, hover.jsDoc(field));
    }
  }

  function objectSchema(object: ObjectShape): JSONSchema {
    const keys = Object.keys(object.fields);
    if (keys.length === 0 && !object.rest) return { tsType: "Record<string, never>" };
    const properties = mapValues(object.fields, (field) => ({
      ...schemaOf(field.shape),
      description: hover.jsDoc(field) || undefined,
    }));
    const schema: JSONSchema = {
      type: "object",
      properties,
      required: requiredKeys(object),
      additionalProperties: object.rest ? schemaOf(object.rest) : false,
    };
    const family = familyOf.get(object);
    const foreign = [...(borrowable.get(object) ?? [])];
    if (family && !object.rest) {
      const siblings = foreign.filter((key) => !extra[family]?.enum?.includes(key));
      const others = [`Exclude<${family}, ${keys.map(quote).join(" | ")}>`, ...siblings.map(quote)];
      return { allOf: [schema, { tsType: `{ [Key in ${others.join(" | ")}]?: never }` }] };
    }
    for (const key of foreign) Object.assign(properties, { [key]: { tsType: "never" } });
    return schema;
  }

  function schemaOf(shape: Shape): JSONSchema {
    switch (shape.kind) {
      case "any":
        return { tsType: "unknown" };
      case "boolean":
      case "number":
        return { type: shape.kind };
      case "string":
        return { tsType: stringType(shape) };
      case "enum":
        return { enum: shape.values };
      case "ref":
        return { tsType: shape.name };
      case "array":
        return { type: "array", items: schemaOf(shape.items) };
      case "object":
        return objectSchema(shape);
      case "union": {
        if (shape.variants.length === 0) return { tsType: "never" };
        const variants = shape.variants.map(schemaOf);
        // A bare `string` would swallow an open enum's values, and their completions with them.
        const hasValues = shape.variants.some((variant) => variant.kind === "enum");
        const keepValues = (each: JSONSchema): JSONSchema =>
          hasValues && each.tsType === "string" ? { tsType: "(string & {})" } : each;
        return { anyOf: variants.map(keepValues) };
      }
    }
  }

  const schemas = mapValues(model.definitions, (shape, name) => ({
    ...schemaOf(shape),
    description: documented.get(name),
  }));
  return { ...extra, ...schemas };
}

export async function emitTypes(model: Model, hover: Hover): Promise<string> {
  const declarations = Object.entries(typeSchemas(model, hover)).map(([name, schema]) =>
    // One at a time, with references as plain names, so that nothing is inlined or numbered.
    compile(schema, name, {
      bannerComment: "",
      format: false,
      customName: (node) => (node.$id === undefined ? undefined : name),
      strictIndexSignatures: false,
    }),
  );
  return (await Promise.all(declarations)).join("\n\n");
}
