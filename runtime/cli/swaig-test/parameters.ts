/** Reads a tool's parameter schema, which may come from any server and so is not trusted to be well formed. */
import { isObject } from "../../support/objects.ts";
import type { Tool } from "../../testing/tools.ts";

const SHOWN_ELSEWHERE = new Set(["type", "description", "default", "properties", "required", "$schema"]);
const LABELS = new Map([
  ["enum", "options"],
  ["minimum", "min"],
  ["maximum", "max"],
]);

export function propertiesOf({ parameters }: Tool): Record<string, unknown> {
  return isObject(parameters?.properties) ? parameters.properties : {};
}

function alternativesOf({ anyOf, oneOf }: Record<string, unknown>): unknown[] {
  return [anyOf ?? oneOf ?? []].flat();
}

export function typesOf(schema: unknown): string[] {
  if (!isObject(schema)) return [];
  if (schema.type !== undefined) return [schema.type].flat().map(String);
  const values: unknown[] = [schema.enum ?? schema.const ?? []].flat();
  const ofValues = values.map((value) => (value === null ? "null" : typeof value));
  return [...new Set([...alternativesOf(schema).flatMap(typesOf), ...ofValues])];
}

export function oneLine(text: unknown): string {
  return String(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function describeType(schema: unknown): string {
  if (!isObject(schema)) return "any";
  const constraints = Object.entries(schema)
    .filter(([keyword]) => !SHOWN_ELSEWHERE.has(keyword) && keyword !== "anyOf" && keyword !== "oneOf")
    .map(([keyword, value]) => {
      const text = keyword === "items" ? describeType(value) : [value].flat().map(plain).join(", ");
      return `${LABELS.get(keyword) ?? keyword}: ${text}`;
    });
  const alternatives = alternativesOf(schema).map(describeType);
  const type = (alternatives.length > 0 ? alternatives : typesOf(schema)).join(" or ") || "any";
  return constraints.length > 0 ? `${type} [${constraints.join(", ")}]` : type;
}

function describeProperties(parent: unknown, indent: string): string[] {
  if (!isObject(parent)) return [];
  if (!isObject(parent.properties)) return describeProperties(parent.items, indent);
  return Object.entries(parent.properties).flatMap(([name, schema]) => {
    const { description, default: preset } = isObject(schema) ? schema : {};
    const line = [
      `${name} (${describeType(schema)})`,
      [parent.required].flat().includes(name) ? " (required)" : "",
      description === undefined ? "" : `: ${description}`,
      preset === undefined ? "" : ` (default: ${plain(preset)})`,
    ];
    return [indent + oneLine(line.join("")), ...describeProperties(schema, `${indent}  `)];
  });
}

export function describeParameters(tool: Tool, indent: string): string {
  const lines = describeProperties(tool.parameters, `${indent}  `);
  return lines.length > 0 ? [`${indent}Parameters:`, ...lines].join("\n") : `${indent}Parameters: none`;
}
