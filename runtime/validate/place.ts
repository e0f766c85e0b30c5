import { isObject } from "../support/objects.ts";
import { childPointer } from "../support/pointer.ts";

/** A value and the way to it. Its pointer is spelled out only when there is something to report. */
export interface Place<Value = unknown> {
  value: Value;
  parent: Place | undefined;
  key: string | number;
}

export function rootPlace(value: unknown): Place {
  return { value, parent: undefined, key: "" };
}

export function pointerOf({ parent, key }: Place): string {
  return parent ? childPointer(pointerOf(parent), key) : "";
}

/** The field `key`, whose value is undefined if `place` holds no object. Keys are ours, never the user's. */
export function field(place: Place, key: string): Place {
  return { value: isObject(place.value) ? place.value[key] : undefined, parent: place, key };
}

/** The items of a list; none for anything else. */
export function items(place: Place): Place[] {
  if (!Array.isArray(place.value)) return [];
  const places: Place[] = [];
  for (let key = 0; key < place.value.length; key++)
    places.push({ value: place.value[key], parent: place, key });
  return places;
}

/** For fields that take one object or a list of them. */
export function oneOrMany(place: Place): Place[] {
  return isObject(place.value) ? [place] : items(place);
}

/** The members of an object; none for anything else. */
export function members(place: Place): (Place & { key: string })[] {
  const { value } = place;
  if (!isObject(value)) return [];
  return Object.keys(value)
    .map((key) => ({ value: value[key], parent: place, key }))
    .filter((member) => member.value !== undefined);
}

export function isText(place: Place): place is Place<string> {
  return typeof place.value === "string";
}

/** Text that means what it says, as no variable is expanded in it. */
export function isLiteral(place: Place): place is Place<string> {
  return isText(place) && !hasTemplate(place.value);
}

export function hasTemplate(text: string): boolean {
  return /[$%@]\{/.test(text);
}

/** Whether some key on the way to `place` is `key`. */
export function isUnder(place: Place, key: string): boolean {
  for (let at = place.parent; at; at = at.parent) if (at.key === key) return true;
  return false;
}

/** The strings among `places` that an earlier one already has. */
export function repeats(places: readonly Place[]): Place<string>[] {
  if (places.length < 2) return [];
  const seen = new Set<string>();
  return places.filter(isText).filter(({ value }) => seen.size === seen.add(value).size);
}

/** The strings among the values of `places`. */
export function textsOf(places: readonly Place[]): Set<string> {
  return new Set(places.filter(isText).map(({ value }) => value));
}
