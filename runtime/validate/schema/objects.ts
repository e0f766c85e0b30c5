/** Holds an object to the variant that its keys point to. */
import type { Field, ObjectShape, Shape } from "../../../schema/model.ts";
import { listWords, quote } from "../../model/describe.ts";
import { own } from "../../support/objects.ts";
import { childPointer } from "../../support/pointer.ts";
import { nearest } from "../../support/spelling.ts";
import { explainDeprecation } from "./deprecations.ts";
import { didYouMean, type Inquiry } from "./inquiry.ts";
import { requiredOf } from "./knowledge.ts";
import { child, describeValue, nameOf, pointerOf, type Place } from "./place.ts";
import { adviseOnOpenKey, explainUnknownKey, intendedKey, suits } from "./unknown-keys.ts";

type Data = Record<string, unknown>;

/** The object's keys, each with the key that it is taken for. */
type Reading = Map<string, string>;

export function presentKeys(data: Data): string[] {
  return Object.keys(data).filter((key) => data[key] !== undefined);
}

function read(inquiry: Inquiry, data: Data, objects: ObjectShape[]): Reading {
  const reading: Reading = new Map();
  for (const key of presentKeys(data)) {
    let meant: string | undefined;
    if (!objects.some((object) => Object.hasOwn(object.fields, key))) {
      const [first] = objects as [ObjectShape];
      const { keyAdvice, legacyKeys } = inquiry.knowledge;
      if (objects.some((object) => object.rest)) meant = misspeltRequiredKey(data, first, key);
      else if (!legacyKeys.get(first)?.has(key)) {
        meant = keyAdvice.get(first)?.get(key)?.use ?? intendedKey(inquiry, objects, data, key);
      }
    }
    reading.set(key, meant ?? key);
  }
  return reading;
}

/** In a map, such as the sections, a key is a mistake only if it is close to a missing required one. */
function misspeltRequiredKey(data: Data, object: ObjectShape, key: string): string | undefined {
  const missing = requiredOf(object).filter((name) => own(data, name) === undefined);
  return missing.length > 0 ? nearest(key, missing) : undefined;
}

function isTag(inquiry: Inquiry, field: Field): boolean {
  return field.required === true && inquiry.knowledge.kinds(field.shape).isEnum;
}

/** How badly the keys and scalars suit a variant. It never looks deeper, which keeps the work linear. */
function misfit(inquiry: Inquiry, data: Data, reading: Reading, object: ObjectShape): number {
  let cost = 4 * requiredOf(object).length;
  for (const [key, meant] of reading) {
    const field = own(object.fields, meant);
    if (field?.required) cost -= 4;
    if (!field) cost += object.rest ? 0 : 3;
    else if (!inquiry.fits(field.shape, data[key])) cost += isTag(inquiry, field) ? 5 : 1;
    else if (isTag(inquiry, field)) cost -= 100;
  }
  return cost;
}

function bestVariants(inquiry: Inquiry, data: Data, reading: Reading, objects: ObjectShape[]): ObjectShape[] {
  if (objects.length === 1) return objects;
  const costs = objects.map((each) => misfit(inquiry, data, reading, each));
  const least = Math.min(...costs);
  return objects.filter((_, index) => costs[index] === least);
}

function explainMissing(inquiry: Inquiry, at: Place, missing: string[], rivals: ObjectShape[]): void {
  const { knowledge } = inquiry;
  const isBlank = missing.length === requiredOf(at.object!).length;
  const legacy = isBlank && knowledge.legacyBlanks.get(at.object!);
  if (legacy && presentKeys(at.value as Data).every((key) => typeof (at.value as Data)[key] === "number")) {
    return inquiry.warn(
      "schema/legacy",
      at,
      `${nameOf(at)} is empty, which the schema does not allow. ${legacy}`,
      { atKey: true },
    );
  }
  const lacks = (object: ObjectShape): string[] =>
    requiredOf(object).filter((key) => own(at.value as Data, key) === undefined);
  const choices = [
    ...new Set(
      [missing, ...(rivals.length > 1 ? rivals.map(lacks) : [])].map((keys) =>
        listWords(keys.map(quote), "and"),
      ),
    ),
  ];
  const separator = missing.length > 1 ? "or else" : "or";
  inquiry.error(
    "schema/missing-key",
    at,
    `${nameOf(at)} needs ${listWords(choices.filter(Boolean), separator)}.`,
    { atKey: true, suggestion: missing[0] },
  );
}

function explainConflict(inquiry: Inquiry, at: Place, key: string, objects: ObjectShape[]): void {
  const data = at.value as Data;
  const homes = objects.filter((object) => Object.hasOwn(object.fields, key));
  const rival = presentKeys(data).find(
    (other) => own(at.object!.fields, other) && !homes.some((home) => own(home.fields, other)),
  );
  const tag = requiredOf(at.object!).find((name) => isTag(inquiry, at.object!.fields[name]!));
  const reason =
    rival === undefined && tag !== undefined
      ? `where ${quote(tag)} is ${describeValue(data[tag])}`
      : `beside ${quote(rival ?? "its other keys")}`;
  inquiry.error(
    "schema/conflicting-keys",
    child(at, key),
    `${nameOf(at)} cannot have ${quote(key)} ${reason}.`,
    { atKey: true },
  );
}

function visitField(inquiry: Inquiry, at: Place, key: string, field: Field, objects: ObjectShape[]): void {
  const place = child(at, key);
  if (field.deprecated) explainDeprecation(inquiry, at, key);
  if (inquiry.fits(field.shape, place.value)) {
    return typeof place.value === "object" ? inquiry.visit(place, field.shape) : undefined;
  }

  // One letter can turn a key into its neighbour, as with "url" and "urls".
  const twin = (key.endsWith("s") ? [`${key}s`, key.slice(0, -1)] : [`${key}s`]).find(
    (name) =>
      own(at.value as Data, name) === undefined &&
      objects.some(({ fields }) => own(fields, name) && inquiry.fits(fields[name]!.shape, place.value)),
  );
  if (twin !== undefined) {
    return inquiry.error(
      "schema/wrong-type",
      place,
      `${nameOf(place)} cannot be ${describeValue(place.value)}. ${didYouMean(twin)}`,
      { atKey: true, suggestion: twin },
    );
  }
  // A wrong tag is held against the tags of all variants.
  if (!isTag(inquiry, field)) return inquiry.visit(place, field.shape);
  const tags: Shape[] = objects.flatMap((object) => own(object.fields, key)?.shape ?? []);
  const isWrongTag = !tags.some((shape) => inquiry.fits(shape, place.value));
  inquiry.visit(place, isWrongTag ? { kind: "union", variants: tags } : field.shape);
}

function checkSize(inquiry: Inquiry, at: Place, count: number): void {
  const { minProperties = 0, maxProperties = Infinity, fields } = at.object!;
  if (count >= minProperties && count <= maxProperties) return;
  const limit = count < minProperties ? `at least ${minProperties}` : `at most ${maxProperties}`;
  inquiry.error(
    "schema/invalid-value",
    at,
    `${nameOf(at)} must have ${limit} of the keys ${listWords(Object.keys(fields).map(quote), "and")}.`,
    { atKey: true },
  );
}

export function visitObject(inquiry: Inquiry, at: Place, objects: ObjectShape[]): void {
  const data = at.value as Data;
  const reading = read(inquiry, data, objects);
  const rivals = bestVariants(inquiry, data, reading, objects);
  const object = (at.object = rivals[0]!);

  const empty: string[] = [];
  for (const [key, meant] of reading) {
    const field = own(object.fields, meant);
    if (meant !== key) {
      explainUnknownKey(inquiry, at, key, meant);
      const value = data[key];
      if (field && typeof value === "object" && suits(inquiry, field.shape, value))
        inquiry.visit(child(at, key), field.shape);
    } else if (field && data[key] === null) empty.push(key);
    else if (field) visitField(inquiry, at, key, field, objects);
    else if (object.rest) {
      adviseOnOpenKey(inquiry, at, key);
      inquiry.visit(child(at, key), object.rest);
    } else if (objects.some((other) => Object.hasOwn(other.fields, key)))
      explainConflict(inquiry, at, key, objects);
    else explainUnknownKey(inquiry, at, key, undefined);
  }

  // YAML leaves a key empty when its fields are level with it, and those have been reported.
  for (const key of empty) {
    if (!inquiry.displaced.has(childPointer(pointerOf(at), key)))
      visitField(inquiry, at, key, object.fields[key]!, objects);
  }

  const absent = requiredOf(object).filter((key) => own(data, key) === undefined);
  if (absent.length > 0) {
    const meant = new Set(reading.values());
    const missing = absent.filter(
      (key) => !meant.has(key) && !inquiry.displaced.has(childPointer(pointerOf(at), key)),
    );
    if (missing.length > 0) explainMissing(inquiry, at, missing, rivals);
  }
  checkSize(inquiry, at, reading.size);
}
