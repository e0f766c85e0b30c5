/** Explains a value that no alternative of its shape accepts. */
import type { ArrayShape, Scalar, Shape } from "../../../schema/model.ts";
import { describeAlternatives, quote } from "../../model/describe.ts";
import { isVariable, type Alternative } from "../../model/navigate.ts";
import { isObject } from "../../support/objects.ts";
import { nearest } from "../../support/spelling.ts";
import { didYouMean, type Inquiry } from "./inquiry.ts";
import { describeValue, nameOf, type Place } from "./place.ts";

const DECIMAL = /^-?(0|[1-9]\d{0,14})(\.\d{1,15})?$/;
const BOOLEANS = new Map<unknown, boolean>([
  ["true", true],
  ["false", false],
  [1, true],
  [0, false],
  ["1", true],
  ["0", false],
]);

/** The values that a loosely typed scalar could stand for, likeliest first. */
function readings(value: unknown): Scalar[] {
  const number = typeof value === "string" && DECIMAL.test(value) ? Number(value) : undefined;
  const word = typeof value === "boolean" ? String(value) : undefined;
  return [number, BOOLEANS.get(value), word].filter((reading) => reading !== undefined);
}

/** The right form of a scalar that the platform reads loosely, such as `"true"` for `true`. */
export function canonicalScalar(inquiry: Inquiry, shape: Shape, value: unknown): Scalar | undefined {
  // A boolean is not read as free text, only as the word of an enum.
  const isListed = (reading: Scalar): boolean =>
    inquiry.knowledge.options(shape).some((each) => each.kind === "enum" && each.values.includes(reading));
  return readings(value).find((reading) =>
    typeof reading === "string" ? isListed(reading) : inquiry.fits(shape, reading),
  );
}

const SHORTEST_PHONE_NUMBER = 11;

function explainUnquoted(inquiry: Inquiry, place: Place, value: number): void {
  const isPhone = Number.isSafeInteger(value) && String(value).length >= SHORTEST_PHONE_NUMBER && value > 0;
  const text = quote(isPhone ? `+${value}` : String(value));
  const advice = `Put it in quotes, as in ${text}: without them it is read as a number, and loses a leading "+" or "0".`;
  inquiry.error("schema/unquoted-string", place, `${nameOf(place)} must be a string. ${advice}`, {
    suggestion: text,
    fix: { op: "quote" },
  });
}

function hasKindOf(option: Alternative, value: unknown): boolean {
  if (option.kind === "enum")
    return option.values.some((each) => typeof each === typeof value && each !== null);
  return option.kind === typeof value && option.kind !== "object" && !isVariable(option);
}

/** A close miss among words, or plain speech where a "say:" URL is due. */
function likelyValue(inquiry: Inquiry, shape: Shape, value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const words = inquiry.knowledge.options(shape).flatMap((each) => (each.kind === "enum" ? each.values : []));
  const speech = `say:${value}`;
  const isSpeech = !/^\S*[:/.]\S/.test(value) && inquiry.fits(shape, speech);
  return nearest(value, words.map(String)) ?? (isSpeech ? speech : undefined);
}

/** Whether an object looks like one item of a list, rather than like a map of them. */
function holdsObject(inquiry: Inquiry, list: ArrayShape, value: object): boolean {
  const knows = (each: Alternative): boolean =>
    each.kind === "object" && Object.keys(value).some((key) => Object.hasOwn(each.fields, key));
  return inquiry.knowledge.options(list.items).some(knows);
}

export function explainValue(inquiry: Inquiry, place: Place, shape: Shape): void {
  const { value } = place;
  const { knowledge } = inquiry;
  const canonical = canonicalScalar(inquiry, shape, value);
  if (canonical !== undefined) {
    const message = `${nameOf(place)} should be ${quote(canonical)}, not ${describeValue(value)}.`;
    const fix = { op: "replace", value: canonical } as const;
    return inquiry.warn("schema/loose-scalar", place, message, { suggestion: quote(canonical), fix });
  }
  if (typeof value === "number" && inquiry.fits(shape, String(value))) {
    const options = knowledge.options(shape);
    if (!options.some((each) => each.kind === "number")) return explainUnquoted(inquiry, place, value);
  }
  const legacy = typeof value === "string" && knowledge.legacyStrings.get(shape);
  if (legacy)
    return inquiry.warn(
      "schema/legacy",
      place,
      `${nameOf(place)} is a string, which the schema does not allow. ${legacy}`,
    );

  const options = knowledge.options(shape);
  const alike = options.filter((option) => hasKindOf(option, value));
  const suggestion = likelyValue(inquiry, shape, value);
  const advice = alike.map((option) => knowledge.patternAdvice.get(option)).find(Boolean);
  const problem = advice
    ? `${nameOf(place)} cannot be ${describeValue(value)}. ${advice}`
    : `${nameOf(place)} must be ${describeAlternatives(options)}, but is ${describeValue(value)}.`;
  const needsList =
    (!isObject(value) ||
      options.some((each) => each.kind === "array" && holdsObject(inquiry, each, value))) &&
    !Array.isArray(value) &&
    value !== null &&
    options.some((each) => each.kind === "array" && inquiry.fits(each.items, value));
  const remedy =
    suggestion === undefined
      ? needsList
        ? 'Put it in a list: "[…]", or "- " in YAML.'
        : ""
      : didYouMean(suggestion.length > 60 ? "say:…" : suggestion);
  inquiry.error(
    alike.length > 0 ? "schema/invalid-value" : "schema/wrong-type",
    place,
    `${problem} ${remedy}`,
    { suggestion },
  );
}
