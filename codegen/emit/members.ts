import {
  Scope,
  StructureKind,
  VariableDeclarationKind,
  type ParameterDeclarationStructure,
  type OptionalKind,
} from "ts-morph";
import { quote } from "../../runtime/model/describe.ts";
import {
  alternatives,
  members,
  requiredKeys,
  type Family,
  type Member,
} from "../../runtime/model/navigate.ts";
import type { Model } from "../../schema/model.ts";
import type { Hover } from "../hover.ts";
import { camelCase, pascalCase, propertyName } from "../identifiers.ts";
import { memberNames } from "../naming.ts";
import { BUILDER_METHODS } from "./builder.ts";
import { importTypes, printStatements } from "./source-file.ts";

interface Signature {
  name: string;
  docs: string;
  parameters: OptionalKind<ParameterDeclarationStructure>[];
  /** The expression that builds the step or action. */
  built: string;
  types: { holder: string; value: string };
}

/** What a call without an argument means, where the value can be empty or is a plain switch. */
function implicitValue(model: Model, { field }: Member): string | undefined {
  const options = alternatives(model, field.shape);
  if (options.some((each) => each.kind === "boolean")) return "true";
  const canBeEmpty = options.some(
    (each) =>
      each.kind === "any" ||
      (each.kind === "object" && !each.rest && !each.minProperties && requiredKeys(each).length === 0),
  );
  return canBeEmpty ? "{}" : undefined;
}

function signatureOf(model: Model, family: Family, member: Member, hover: Hover): Signature {
  const name = camelCase(member.name);
  if (BUILDER_METHODS.includes(name)) throw new Error(`"${member.name}" would hide the builder's ${name}()`);
  const types = memberNames(model, family, member.name);
  const argument = family === "step" ? "config" : "value";
  const parameters = [{ name: argument, type: types.value, initializer: implicitValue(model, member) }];
  const siblings = Object.keys(member.object.fields).filter((key) => key !== member.name);
  if (siblings.length > 0) {
    const type = `Pick<${types.holder}, ${siblings.map(quote).join(" | ")}>`;
    parameters.push({ name: "options", type, initializer: "{}" });
  }
  // The platform reads an action's keys in order, so a flag must come before what it modifies.
  const built = `{ ${siblings.length > 0 ? "...options, " : ""}${propertyName(member.name)}: ${argument} }`;
  return { name, docs: hover.jsDoc(member.field), parameters, built, types };
}

/** A family's two faces: an object of plain functions, and a class of chainable methods. */
export function emitMembers(model: Model, family: Family, hover: Hover): string {
  const signatures = members(model, family).map((member) => signatureOf(model, family, member, hover));
  const union = model.roots[family]!.definition;
  const dialect = pascalCase(model.dialect);
  const [functions, className, sink] =
    family === "action"
      ? ["actions", "ActionMethods", "pushAction"]
      : [model.dialect === "calling" ? "verbs" : `${model.dialect}Verbs`, `${dialect}VerbMethods`, "addStep"];
  const noun = family === "step" ? `${model.dialect} verb` : "SWAIG action";

  const functionTexts = signatures.map(({ name, docs, parameters, built, types }) => {
    const list = parameters.map(
      (each) => `${each.name}: ${each.type}${each.initializer ? ` = ${each.initializer}` : ""}`,
    );
    const comment = `/**\n${docs.replace(/^/gm, " * ")}\n */`;
    return `${comment}\n${name}(${list.join(", ")}): ${types.holder} { return ${built}; }`;
  });
  return printStatements([
    importTypes([union, ...signatures.flatMap(({ types }) => [types.holder, types.value])]),
    {
      kind: StructureKind.VariableStatement,
      docs: [`A function for each ${noun}.`],
      isExported: true,
      declarationKind: VariableDeclarationKind.Const,
      declarations: [{ name: functions, initializer: `{\n${functionTexts.join(",\n\n")}\n}` }],
    },
    {
      kind: StructureKind.Class,
      docs: [`A chainable method for each ${noun}.`],
      name: className,
      isExported: true,
      isAbstract: true,
      methods: [
        {
          name: sink,
          scope: Scope.Protected,
          isAbstract: true,
          parameters: [{ name: family, type: union }],
          returnType: "this",
        },
        ...signatures.map(({ name, docs, parameters, built }) => ({
          name,
          docs: [docs],
          parameters,
          returnType: "this",
          statements: `return this.${sink}(${built});`,
        })),
      ],
    },
  ]);
}
