/** Explains a key that its object does not have. */
import { TRANSFER_FLAG } from "../../../schema/advice.ts";
import type { ObjectShape, Shape } from "../../../schema/model.ts";
import { listWords, quote } from "../../model/describe.ts";
import { shapeOfKey, type Alternative } from "../../model/navigate.ts";
import { isObject, own } from "../../support/objects.ts";
import { childPointer, parentPointer } from "../../support/pointer.ts";
import { closeWords } from "../../support/spelling.ts";
import { didYouMean, type Inquiry } from "./inquiry.ts";
import { keysOf, requiredOf } from "./knowledge.ts";
import { ancestors, child, nameOf, pointerOf, quoteShort, type Place } from "./place.ts";
import { canonicalScalar } from "./values.ts";

type Data = Record<string, unknown>;

function takes(inquiry: Inquiry, object: ObjectShape, key: string, value: unknown): boolean {
  const shape = own(object.fields, key)?.shape;
  return (
    shape !== undefined &&
    (suits(inquiry, shape, value) || canonicalScalar(inquiry, shape, value) !== undefined)
  );
}

/** Whether a value is of the right kind and, if an object, has some keys that its shape knows. */
export function suits(inquiry: Inquiry, shape: Shape, value: unknown): boolean {
  const keys = isObject(value) ? Object.keys(value) : [];
  const knows = (each: Alternative): boolean =>
    each.kind === "any" || (each.kind === "object" && keys.some((key) => shapeOfKey(each, key)));
  return keys.length > 0 ? inquiry.knowledge.options(shape).some(knows) : inquiry.fits(shape, value);
}

/** The unused key that `key` likely misspells. One that takes the value wins, then a required one. */
export function intendedKey(
  inquiry: Inquiry,
  objects: ObjectShape[],
  data: Data,
  key: string,
): string | undefined {
  const close = closeWords(key, keysOf(objects)).filter((name) => own(data, name) === undefined);
  if (close.length < 2) return close[0];
  const fits = (name: string): boolean => objects.some((object) => takes(inquiry, object, name, data[key]));
  return close.find(fits) ?? close[0];
}

/** The keys that lead down from `object`, one or two levels, to an object that takes `key`. */
function homeBelow(inquiry: Inquiry, object: ObjectShape, key: string, value: unknown): string[] | undefined {
  const below = ([path, shape]: [string[], ObjectShape]): [string[], ObjectShape][] =>
    Object.entries(shape.fields).flatMap(([name, field]) =>
      inquiry.knowledge
        .options(field.shape)
        .flatMap((each) => (each.kind === "array" ? inquiry.knowledge.options(each.items) : [each]))
        .flatMap((each): [string[], ObjectShape][] =>
          each.kind === "object" && !inquiry.knowledge.familyOf.has(each) ? [[[...path, name], each]] : [],
        ),
    );
  const first = below([[], object]).toSorted(([a], [b]) => rank(object, a) - rank(object, b));
  const isHome = ([, shape]: [string[], ObjectShape]): boolean => takes(inquiry, shape, key, value);
  return (first.find(isHome) ?? first.flatMap(below).find(isHome))?.[0];
}

function rank(object: ObjectShape, [name = ""]: string[]): number {
  return object.fields[name]?.required ? 0 : 1;
}

/** Whether `holder`, an object further out, takes the key and does not have it yet. */
function hasRoomFor(inquiry: Inquiry, holder: Place, key: string, value: unknown): boolean {
  return takes(inquiry, holder.object!, key, value) && own(holder.value as Data, key) === undefined;
}

/** Where a key belongs, if a level or two up, down or across from where it stands. */
function rightfulPlace(
  inquiry: Inquiry,
  at: Place,
  key: string,
): { words: string; pointer: string } | undefined {
  const value = (at.value as Data)[key];
  const under = (base: Place, path: string[] | undefined): ReturnType<typeof rightfulPlace> =>
    path && {
      words: `under ${quote(path.join("."))}`,
      pointer: [...path, key].reduce(childPointer, pointerOf(base)),
    };
  const holders: Place[] = [];
  for (const each of ancestors(at)) {
    if (at.family || holders.length === 2) break;
    if (each.object) holders.push(each);
    if (each.family) break;
  }
  const above = holders.find((each) => hasRoomFor(inquiry, each, key, value));
  if (above)
    return { words: `further out, in ${nameOf(above)}`, pointer: childPointer(pointerOf(above), key) };
  const [parent] = holders;
  const across = parent && !parent.family && typeof at.key === "string" ? parent : undefined;
  return (
    under(at, homeBelow(inquiry, at.object!, key, value)) ??
    (across && under(across, homeBelow(inquiry, across.object!, key, value)))
  );
}

export function isTransferFlag(at: Place, key: string): boolean {
  const value = (at.value as Data)[key];
  if (key !== "transfer" || !(typeof value === "boolean" || value === "true" || value === "false"))
    return false;
  return at.family === "action" || [...ancestors(at)].some((each) => each.family === "action");
}

const MOST_LISTED = 12;

/** `at.object` is the variant that the object is held to, and `meant` the key's likely spelling. */
export function explainUnknownKey(inquiry: Inquiry, at: Place, key: string, meant: string | undefined): void {
  const object = at.object!;
  const place = child(at, key);
  const subject = `${nameOf(at)} has no key ${quoteShort(key)}.`;
  if (isTransferFlag(at, key) && !own(object.fields, "SWML"))
    return inquiry.error("schema/misplaced-key", place, TRANSFER_FLAG, { atKey: true });
  const legacy = inquiry.knowledge.legacyKeys.get(object)?.get(key);
  if (legacy)
    return inquiry.warn("schema/legacy", place, `${quote(key)} is not in the schema. ${legacy}`, {
      atKey: true,
    });
  const advice = inquiry.knowledge.keyAdvice.get(object)?.get(key);
  if (advice)
    return inquiry.error("schema/unknown-key", place, `${subject} ${advice.text}`, {
      atKey: true,
      suggestion: advice.use,
    });

  const home = meant === undefined ? rightfulPlace(inquiry, at, key) : undefined;
  if (home) {
    for (let pointer = home.pointer; pointer; pointer = parentPointer(pointer))
      inquiry.displaced.add(pointer);
    return inquiry.error("schema/misplaced-key", place, `${subject} It belongs ${home.words}.`, {
      atKey: true,
      suggestion: `move it ${home.words}`,
    });
  }
  if (meant !== undefined)
    return inquiry.error("schema/unknown-key", place, `${subject} ${didYouMean(meant)}`, {
      atKey: true,
      suggestion: meant,
    });
  const keys = Object.keys(object.fields).map(quote);
  const listed =
    keys.length > MOST_LISTED ? [...keys.slice(0, MOST_LISTED), `${keys.length - MOST_LISTED} more`] : keys;
  const allowed = keys.length === 0 ? "It takes none." : `It takes ${listWords(listed, "and")}.`;
  const remedy = at.family === "step" ? "A step holds one verb and nothing else." : allowed;
  inquiry.error("schema/unknown-key", place, `${subject} ${remedy}`, { atKey: true });
}

/** Filler maps name some languages and take any other. */
function isLanguage(key: string): boolean {
  if (!/^[a-z]{2,3}(-[A-Z]{2}|-[A-Z][a-z]{3}|-\d{3})?$/.test(key)) return false;
  return new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(key) !== undefined;
}

/** A key of the object around an open one, indented too far. */
function adviseOnStrayKey(inquiry: Inquiry, at: Place, key: string): void {
  const outer = at.parent;
  const place = child(at, key);
  if (!outer?.object || outer.family || !hasRoomFor(inquiry, outer, key, place.value)) return;
  const words = `further out, in ${nameOf(outer)}`;
  const message = `${quoteShort(key)} is not a known key of ${nameOf(at)}, and may be ignored. It belongs ${words}.`;
  inquiry.warn("schema/stray-key", place, message, { atKey: true, suggestion: `move it ${words}` });
}

/** An open object takes any key, so the platform ignores a misspelt one in silence. */
export function adviseOnOpenKey(inquiry: Inquiry, at: Place, key: string): void {
  const object = at.object!;
  if (requiredOf(object).length === keysOf([object]).length) return;
  const meant = intendedKey(inquiry, [object], at.value as Data, key);
  if (meant === undefined) return adviseOnStrayKey(inquiry, at, key);
  if (isLanguage(key)) return;
  const message = `${quoteShort(key)} is not a known key of ${nameOf(at)}, and may be ignored. ${didYouMean(meant)}`;
  inquiry.warn("schema/misspelt-key", child(at, key), message, { atKey: true, suggestion: meant });
}
