import { keyAdvice } from "../../schema/advice.ts";
import type { Dialect, Field } from "../../schema/model.ts";
import { describeShape } from "../model/describe.ts";
import { modelOf } from "../model/embedded.ts";
import { fieldsAt, keysAt, members, objectsAt } from "../model/navigate.ts";
import { noteFor, referenceUrl } from "../model/notes.ts";
import { own } from "../support/objects.ts";
import { notFound } from "./installation.ts";

function verbNames(dialect: Dialect): string[] {
  return members(modelOf(dialect), "step")
    .map(({ name }) => name)
    .sort();
}

export function verbList(dialect: Dialect): string {
  const rows = verbNames(dialect).map((name) =>
    [`- ${name}`, noteFor(dialect, name)].filter(Boolean).join(": "),
  );
  return [
    `# Verbs of ${dialect} documents`,
    '"sw-tsdocs verbs <name>" prints the fields of one.',
    rows.join("\n"),
  ].join("\n\n");
}

function factsOf(dialect: Dialect, path: string, fields: Field[]): string {
  const takes = describeShape(modelOf(dialect), {
    kind: "union",
    variants: fields.map(({ shape }) => shape),
  });
  const preset = fields.find((field) => field.default !== undefined)?.default;
  const facts = [
    fields.every(({ deprecated }) => deprecated) && "Deprecated.",
    noteFor(dialect, path),
    `Takes ${takes}.`,
    preset !== undefined && `Default: ${JSON.stringify(preset)}.`,
  ];
  return facts.filter(Boolean).join(" ");
}

/** A verb, or a place inside one such as `ai.params`. */
export function verbPage(dialect: Dialect, path: string): string {
  const model = modelOf(dialect);
  const fields = fieldsAt(model, path);
  if (fields.length === 0) {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf(".")));
    const [verb = ""] = path.split(".");
    const other = dialect === "calling" ? "messaging" : "calling";
    if (!verbNames(dialect).includes(verb) && verbNames(other).includes(verb)) return verbPage(other, path);
    const advice = own(keyAdvice[dialect], `step.${path}`)?.text;
    if (advice) throw new Error(`There is no ${dialect} verb "${path}". ${advice}`);
    const known = parent ? keysAt(model, parent).map((key) => `${parent}.${key}`) : verbNames(dialect);
    throw notFound(parent ? "field" : `${dialect} verb`, path, known.length > 0 ? known : verbNames(dialect));
  }
  const objects = objectsAt(model, path);
  const rows = keysAt(model, path).map((key) => {
    const inner = `${path}.${key}`;
    const required = objects.every((object) => own(object.fields, key)?.required) ? " (required)" : "";
    const more = keysAt(model, inner).length > 0 ? ` Fields: "sw-tsdocs verbs ${inner}".` : "";
    return `- ${key}${required}: ${factsOf(dialect, inner, fieldsAt(model, inner))}${more}`;
  });
  const parts = [
    `# ${path}`,
    factsOf(dialect, path, fields),
    rows.join("\n"),
    `Reference: ${referenceUrl(dialect, path)}`,
  ];
  return parts.filter(Boolean).join("\n\n");
}
