import { Ajv2020 } from "ajv/dist/2020.js";
import type { Model, Root, Shape } from "../../schema/model.ts";
import { isObject } from "../support/objects.ts";
import { distil, DOCUMENT } from "./distil.ts";
import { allShapes, alternatives, fieldsAt, members, requiredKeys } from "./navigate.ts";
import { simplify } from "./simplify.ts";

let ajv: Ajv2020 | undefined;

function checkMetaSchema(schema: Record<string, unknown>): void {
  ajv ??= new Ajv2020({ strict: false, validateFormats: false });
  if (ajv.validate("https://json-schema.org/draft/2020-12/schema", schema)) return;
  const [error] = ajv.errors ?? [];
  throw new Error(`not a valid JSON Schema: #${error?.instancePath} ${error?.message}`);
}

/** A definition that is nothing but itself would send every reader of the model in circles. */
function checkProgress(definitions: Record<string, Shape>): void {
  const follow = (shape: Shape, trail: string[]): void => {
    if (shape.kind === "union") for (const variant of shape.variants) follow(variant, trail);
    if (shape.kind !== "ref") return;
    if (trail.includes(shape.name)) throw new Error(`the definition ${shape.name} is defined as itself`);
    follow(definitions[shape.name]!, [...trail, shape.name]);
  };
  for (const [name, shape] of Object.entries(definitions)) follow(shape, [name]);
}

/** Roots are found by their structure, so that upstream may rename or inline them. */
function rootFor(model: Model, shape: Shape, fallbackName: string): Root {
  const named = Object.keys(model.definitions).find((name) => model.definitions[name] === shape);
  const definition = shape.kind === "ref" ? shape.name : (named ?? fallbackName);
  model.definitions[definition] ??= structuredClone(shape);
  for (const each of alternatives(model, shape)) {
    if (each.kind === "object" && requiredKeys(each).length === 1) continue;
    throw new Error(`unsupported member of ${definition}: each must be an object with one required key`);
  }
  return { definition, direction: "send" };
}

function findSteps(model: Model): Shape {
  const lists = fieldsAt(model, "document.sections.main").flatMap(({ shape }) => alternatives(model, shape));
  const steps = lists.find((each) => each.kind === "array")?.items;
  if (!steps) throw new Error('not a SWML schema: it does not describe a list of steps at "sections.main"');
  return steps;
}

function findActions(model: Model): Shape | undefined {
  const holdsActions = (shape: Shape): boolean => {
    const options = alternatives(model, shape);
    const runsScript = options.some((each) => each.kind === "object" && each.fields.SWML?.required);
    return runsScript && options.every((each) => each.kind === "object");
  };
  return allShapes(model).find((shape) => shape.kind === "union" && holdsActions(shape));
}

/** Turns one of upstream's JSON Schemas into our model. */
export function importSchema(schema: unknown): Model {
  if (!isObject(schema) || !(schema.properties ?? schema.$ref ?? schema.oneOf ?? schema.anyOf)) {
    throw new Error('not a SWML schema: it does not describe an object with "sections"');
  }
  checkMetaSchema(schema);
  const document: Root = { definition: DOCUMENT, direction: "send" };
  const model: Model = {
    modelVersion: 1,
    dialect: "calling",
    roots: { document, step: document },
    definitions: distil(schema),
  };
  checkProgress(model.definitions);
  model.roots.step = rootFor(model, findSteps(model), "InlineStep");
  const actions = findActions(model);
  if (actions) model.roots.action = rootFor(model, actions, "InlineAction");
  const verbs = members(model, "step").map(({ name }) => name);
  if (verbs.includes("reply") && !verbs.includes("answer")) model.dialect = "messaging";
  return simplify(model);
}
