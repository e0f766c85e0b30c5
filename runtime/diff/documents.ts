import type { Dialect, Model } from "../../schema/model.ts";
import type { Source } from "../source/parse.ts";
import { isObject } from "../support/objects.ts";
import { detectDialect } from "../validate/dialect.ts";
import type { Finding } from "../validate/finding.ts";
import { outlineOf } from "../validate/outline.ts";
import { Knowledge, knowledgeOf } from "../validate/schema/knowledge.ts";
import { explain } from "../validate/schema/walk.ts";
import type { Change } from "./change.ts";

/** These are advice on what the schema accepts. Every other finding is a refusal. */
const ADVISORY = ["schema/deprecated", "schema/misspelt-key", "schema/stray-key"];

function refusals(knowledge: Knowledge, value: unknown): Finding[] {
  return explain(knowledge, value).filter(({ rule }) => !ADVISORY.includes(rule));
}

export function isDocumentOf(dialect: Dialect, value: unknown): boolean {
  if (!isObject(value) || !("sections" in value)) return false;
  return detectDialect(outlineOf(value), (as) => refusals(knowledgeOf(as), value).length) === dialect;
}

/** Makes a check for the places in a document that the new model refuses and the old one did not. */
export function breakageCheck(before: Model, after: Model): (file: string, source: Source) => Change[] {
  const [was, is] = [new Knowledge(before), new Knowledge(after)];
  return (file, source) => {
    const known = new Set(refusals(was, source.value).map(({ rule, pointer }) => rule + pointer));
    return refusals(is, source.value)
      .filter(({ rule, pointer }) => !known.has(rule + pointer))
      .map(({ pointer, atKey, message }) => {
        const { line, column } = source.locate(pointer, atKey);
        return { level: "breaking", kind: "document-broken", path: `${file}:${line}:${column}`, message };
      });
  };
}
