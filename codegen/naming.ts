import { allShapes, isVariable, members, type Family, type Member } from "../runtime/model/navigate.ts";
import { overwrite, simplify } from "../runtime/model/simplify.ts";
import { own } from "../runtime/support/objects.ts";
import type { Model, Shape } from "../schema/model.ts";
import { typeNames } from "../schema/names.ts";
import { camelCase, isGlobalName, pascalCase } from "./identifiers.ts";

/** Both dialects are exported from one module, so messaging's names carry a prefix. */
function prefixOf(model: Model): string {
  return model.dialect === "calling" ? "" : pascalCase(model.dialect);
}

/** The types of a verb or action: the object that holds it, its value, and the union of its family's names. */
export function memberNames(model: Model, family: Family, name: string): { holder: string; value: string } {
  const stem = prefixOf(model) + pascalCase(camelCase(name));
  return family === "step"
    ? { holder: `${stem}Step`, value: `${stem}Config` }
    : { holder: `${stem}Action`, value: `${stem}ActionValue` };
}

export function familyKeyName(model: Model, family: Family): string {
  return family === "step" ? `${pascalCase(model.dialect)}VerbName` : "SwaigActionName";
}

export function familiesOf(model: Model): Family[] {
  return model.roots.action ? ["step", "action"] : ["step"];
}

/** Gives every definition the name that its TypeScript type will have, in a copy of the model. */
export function nameTypes(source: Model): Model {
  const model = structuredClone(source);
  const dialect = pascalCase(model.dialect);
  const names = new Map<string, string>();
  const taken = new Set(familiesOf(model).map((family) => familyKeyName(model, family)));

  const claim = (definition: string, name: string): void => {
    if (taken.has(name)) throw new Error(`two parts of the schema would both be named ${name}`);
    taken.add(name);
    names.set(definition, name);
  };
  const hoist = (shape: Shape, name: string): void => {
    const existing = Object.keys(model.definitions).find((key) => model.definitions[key] === shape);
    if (existing !== undefined) return claim(existing, name);
    model.definitions[`\0${name}`] = { ...shape };
    claim(`\0${name}`, name);
    overwrite(shape, { kind: "ref", name: `\0${name}` });
  };
  const usesOf = (name: string): number =>
    allShapes(model).filter((shape) => shape.kind === "ref" && shape.name === name).length;
  const nameMember = (family: Family, { name, object, field: { shape } }: Member): void => {
    const { holder, value } = memberNames(model, family, name);
    if (shape.kind === "ref" && !names.has(shape.name) && usesOf(shape.name) === 1) claim(shape.name, value);
    else hoist(shape, value);
    hoist(object, holder);
  };

  claim(model.roots.document.definition, `${dialect}Document`);
  claim(model.roots.step.definition, `${dialect}Step`);
  if (model.roots.action) claim(model.roots.action.definition, "SwaigAction");
  const variables = allShapes(model).filter(isVariable);
  if (variables[0]) {
    model.definitions["\0variable"] = { ...variables[0] };
    claim("\0variable", `${prefixOf(model)}SWMLVar`);
  }
  for (const shape of allShapes(model)) {
    const isAlias = shape.kind === "ref" && variables.includes(model.definitions[shape.name]!);
    if (isAlias) shape.name = "\0variable";
  }
  for (const shape of variables) overwrite(shape, { kind: "ref", name: "\0variable" });
  for (const family of familiesOf(model))
    for (const member of members(model, family)) nameMember(family, member);

  simplify(model);
  for (const definition of Object.keys(model.definitions).filter((key) => !names.has(key))) {
    let name = prefixOf(model) + pascalCase(own(typeNames, definition) ?? definition);
    while (taken.has(name) || isGlobalName(name)) name = `Swml${name}`;
    claim(definition, name);
  }

  for (const shape of allShapes(model)) if (shape.kind === "ref") shape.name = names.get(shape.name)!;
  for (const root of Object.values(model.roots)) root.definition = names.get(root.definition)!;
  const renamed = Object.entries(model.definitions).map(([key, shape]) => [names.get(key)!, shape] as const);
  model.definitions = Object.fromEntries(renamed);
  return simplify(model);
}
