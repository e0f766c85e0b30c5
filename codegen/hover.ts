import { describeAlternatives, describeLimits, quote } from "../runtime/model/describe.ts";
import { alternatives, fieldsAt, members, objectsIn } from "../runtime/model/navigate.ts";
import { noteFor, referenceUrl } from "../runtime/model/notes.ts";
import type { Field, Model, Shape } from "../schema/model.ts";
import { notes } from "../schema/notes/index.ts";
import { familiesOf } from "./naming.ts";

export interface Hover {
  /** Our note, and the limits and values that the schema gives. */
  summary(field: Field): string;
  link(field: Field): string | undefined;
  /** The summary with JSDoc tags for the default, a deprecation and the platform's page. */
  jsDoc(field: Field): string;
}

/** Paths with a note but no field. */
export function staleNotes(model: Model): string[] {
  const keys = new Set(fieldPaths(model).map(([, path]) => `**.${path.split(".").at(-1)}`));
  return Object.keys(notes[model.dialect]).filter(
    (path) => !keys.has(path) && fieldsAt(model, path).length === 0,
  );
}

/** Every field with the shortest path to it. */
function fieldPaths(model: Model): [Field, string][] {
  const paths: [Field, string][] = [];
  const seen = new Set<Shape>();
  const queue = Object.entries(model.roots).map(([root, { definition }]): [Shape, string] => [
    { kind: "ref", name: definition },
    root === "step" ? "" : `${root}.`,
  ]);
  for (const [shape, prefix] of queue) {
    for (const object of objectsIn(model, shape, seen)) {
      for (const [key, field] of Object.entries(object.fields)) {
        paths.push([field, prefix + key]);
        queue.push([field.shape, `${prefix}${key}.`]);
      }
      if (object.rest) queue.push([object.rest, `${prefix}*.`]);
    }
  }
  return paths;
}

function limitsOf(model: Model, field: Field): string | undefined {
  const options = alternatives(model, field.shape);
  const isInformative = options.some(
    (each) =>
      each.kind === "enum" ||
      each.kind === "number" ||
      ((each.kind === "array" || each.kind === "string") && describeLimits(each)),
  );
  const isConstant = options.length === 1 && options[0]?.kind === "enum" && options[0].values.length === 1;
  return isInformative && !isConstant ? `Takes ${describeAlternatives(options)}.` : undefined;
}

export function hoverOf(model: Model): Hover {
  const { dialect } = model;
  const noted = new Map(fieldPaths(model).map(([field, path]) => [field, noteFor(dialect, path)]));
  for (const [path, note] of Object.entries(notes[dialect])) {
    for (const field of fieldsAt(model, path)) noted.set(field, note);
  }
  const links = new Map<Field, string>();
  for (const family of familiesOf(model)) {
    for (const { name, field } of members(model, family)) {
      const path = family === "step" ? name : `action.${name}`;
      links.set(field, referenceUrl(dialect, path));
      noted.set(field, noteFor(dialect, path));
    }
  }

  const summary = (field: Field): string =>
    [noted.get(field), limitsOf(model, field), field.defaultDigest && "The platform has a default text."]
      .filter(Boolean)
      .join(" ");
  return {
    summary,
    link: (field) => links.get(field),
    jsDoc: (field) =>
      [
        summary(field),
        field.default !== undefined && `@default ${quote(field.default)}`,
        field.deprecated && "@deprecated",
        links.has(field) && `@see ${links.get(field)}`,
      ]
        .filter(Boolean)
        .join("\n")
        // Text from a schema must not end the comment.
        .replaceAll("*/", "*\\/"),
  };
}
