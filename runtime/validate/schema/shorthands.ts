/** Short forms of a step that older examples use. The platform's reference no longer shows them. */
import type { Json, ObjectShape } from "../../../schema/model.ts";
import { quote } from "../../model/describe.ts";
import { requiredKeys, type Member } from "../../model/navigate.ts";
import { isObject, mapValues, own } from "../../support/objects.ts";
import type { Inquiry } from "./inquiry.ts";
import { child, describeValue, type Place } from "./place.ts";

type Data = Record<string, unknown>;

const RULE = "schema/shorthand";

function configsOf(inquiry: Inquiry, verb: Member): ObjectShape[] {
  return inquiry.knowledge.options(verb.field.shape).filter((each) => each.kind === "object");
}

function canBeEmpty(inquiry: Inquiry, verb: Member): boolean {
  return inquiry.knowledge
    .options(verb.field.shape)
    .some((each) => each.kind === "any" || (each.kind === "object" && requiredKeys(each).length === 0));
}

/** `- answer`. Returns whether the step was one. */
export function explainBareVerb(inquiry: Inquiry, step: Place, verb: Member): boolean {
  if (!canBeEmpty(inquiry, verb)) return false;
  const value = { [verb.name]: {} };
  const message = `A bare verb name is outside the schema. Write ${quote(value)}.`;
  inquiry.warn(RULE, step, message, { suggestion: quote(value), fix: { op: "replace", value } });
  return true;
}

/** The one field that a lone value must be meant for. */
function mainField(inquiry: Inquiry, verb: Member, value: unknown): [string, ObjectShape] | undefined {
  for (const config of configsOf(inquiry, verb)) {
    const required = requiredKeys(config);
    const keys = required.length > 0 ? required : Object.keys(config.fields);
    const [key] = keys;
    const isPlain = !Array.isArray(value) || value.every((item) => typeof item === "string");
    if (key && keys.length === 1 && isPlain && inquiry.fits(config.fields[key]!.shape, value))
      return [key, config];
  }
  return undefined;
}

/** `[{ a }, { b }]` as `{ a, b }`, unless a key repeats. */
function joinParts(parts: unknown): Data | undefined {
  if (!Array.isArray(parts) || parts.length === 0 || !parts.every(isObject)) return undefined;
  const entries = parts.flatMap((part) => Object.entries(part));
  const joined = Object.fromEntries(entries);
  return Object.keys(joined).length === entries.length ? joined : undefined;
}

/** A verb's settings from a list of parts, if they are all known and none is missing. */
function joinedConfig(inquiry: Inquiry, verb: Member, parts: unknown): [Data, ObjectShape] | undefined {
  const joined = joinParts(parts) ?? {};
  const keys = Object.keys(joined);
  const config = configsOf(inquiry, verb).find(
    (each) => keys.every((key) => own(each.fields, key)) && requiredKeys(each).every((key) => key in joined),
  );
  if (!config || keys.length === 0) return undefined;
  // The same examples write a map, such as "params", as a list too.
  const joinMap = (value: unknown, key: string): unknown =>
    inquiry.fits(config.fields[key]!.shape, value) ? value : (joinParts(value) ?? value);
  return [mapValues(joined, joinMap), config];
}

/** `answer:` with nothing, `transfer: "sales"` or `transfer: [{ dest }]`. Returns whether the value was one. */
export function explainShortConfig(inquiry: Inquiry, place: Place, verb: Member): boolean {
  const { value } = place;
  const outside = `Giving ${quote(verb.name)} ${Array.isArray(value) ? "a list" : describeValue(value)} is outside the schema.`;
  if (value === null && canBeEmpty(inquiry, verb)) {
    inquiry.warn(RULE, place, `${outside} Write {}.`, {
      suggestion: "{}",
      fix: { op: "replace", value: {} },
    });
    return true;
  }
  const [key, config] = mainField(inquiry, verb, value) ?? [];
  if (key && config) {
    const message = `${outside} Put the value under ${quote(key)}.`;
    inquiry.warn(RULE, place, message, { suggestion: quote({ [key]: value }), fix: { op: "wrap", key } });
    inquiry.visit(place, config.fields[key]!.shape);
    return true;
  }
  const [merged, target] = joinedConfig(inquiry, verb, value) ?? [];
  if (!merged || !target) return false;
  const fix = { op: "replace", value: merged as Json } as const;
  inquiry.warn(RULE, place, `${outside} Write one object.`, { suggestion: quote(merged), fix });
  for (const [index, part] of (value as Data[]).entries()) {
    for (const name of Object.keys(part))
      inquiry.visit({ ...child(child(place, index), name), value: merged[name] }, target.fields[name]!.shape);
  }
  return true;
}
