/** Compares two objects that are the same form, key by key. */
import type { Field, ObjectShape } from "../../schema/model.ts";
import { describeShape, quote } from "../model/describe.ts";
import { own } from "../support/objects.ts";
import { childPath, type Comparison, type Site } from "./comparison.ts";

/** Every form that the object has on each side, and how to name this one among them. */
export interface Forms {
  before: ObjectShape[];
  after: ObjectShape[];
  label?: string;
  /** The old forms that became this new one. */
  merged: ObjectShape[];
}

type FactCheck = (comparison: Comparison, site: Site<Field>, form?: string) => void;

function sortedJson(value: unknown): string | undefined {
  return JSON.stringify(value, (_key, item: unknown) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

const compareDefaults: FactCheck = (comparison, { before, after, path }) => {
  const identity = (field: Field): string | undefined => field.defaultDigest ?? sortedJson(field.default);
  if (identity(before) === identity(after)) return;
  const words = (field: Field): string =>
    field.defaultDigest ? "a built-in text" : (sortedJson(field.default) ?? "not stated");
  const isReworded = before.defaultDigest && after.defaultDigest;
  const message = isReworded
    ? "The default text has changed."
    : `The default was ${words(before)}; is now ${words(after)}.`;
  comparison.report(before, path, "default-changed", {}, message);
};

/** By each fact of a field, so that the compiler asks for a check of any new one. */
const FACT_CHECKS: Record<keyof Field, FactCheck> = {
  shape(comparison, { before, after, path }) {
    comparison.queue.push({ before: before.shape, after: after.shape, path });
  },
  required(comparison, { before, after, path }, form) {
    if (before.required === after.required) return;
    if (after.required)
      comparison.report(before, path, "field-required", { narrows: true }, "Is now required.", form);
    else comparison.report(before, path, "field-optional", { widens: true }, "Is now optional.", form);
  },
  default: compareDefaults,
  defaultDigest: compareDefaults,
  deprecated(comparison, { before, after, path }) {
    if (before.deprecated === after.deprecated) return;
    if (after.deprecated) comparison.report(before, path, "deprecated", {}, "Is now deprecated.");
    else comparison.report(before, path, "undeprecated", {}, "Is no longer deprecated.");
  },
};

function reportAdded(
  comparison: Comparison,
  { before, path }: Site<ObjectShape>,
  field: Field,
  form?: string,
): void {
  // An open object took this key before, with any value that its other keys may have.
  const isNowChecked = before.rest !== undefined && !comparison.keeps(field.shape, before.rest);
  const narrows = field.required === true || isNowChecked;
  const takes = `It takes ${describeShape(comparison.after, field.shape)}`;
  const message = `New ${field.required ? "required" : "optional"} field. ${takes}${isNowChecked ? "; other values passed unchecked before" : ""}.`;
  comparison.report(field, path, "field-added", { narrows }, message, form);
}

function compareRest(comparison: Comparison, { before, after, path }: Site<ObjectShape>): void {
  if (before.rest && after.rest)
    comparison.queue.push({ before: before.rest, after: after.rest, path: childPath(path, "*") });
  else if (before.rest)
    comparison.report(before, path, "object-closed", { narrows: true }, "No longer takes unknown keys.");
  else if (after.rest) comparison.report(before, path, "object-opened", {}, "Now takes unknown keys.");

  const [[wasLeast, wasMost], [least, most]] = [countRange(before), countRange(after)];
  if (wasLeast === least && wasMost === most) return;
  const effect = { narrows: least > wasLeast || most < wasMost, widens: least < wasLeast || most > wasMost };
  const words = (low: number, high: number): string =>
    high === Infinity ? `at least ${low}` : `${low} to ${high}`;
  comparison.report(
    before,
    path,
    "range-changed",
    effect,
    `The number of keys was ${words(wasLeast, wasMost)}; is now ${words(least, most)}.`,
  );
}

function countRange({ minProperties = 0, maxProperties = Infinity }: ObjectShape): [number, number] {
  return [minProperties, maxProperties];
}

export function compareFields(comparison: Comparison, site: Site<ObjectShape>, forms: Forms): void {
  const { before, after } = site;
  const isMerger = forms.merged.length > 1;
  for (const key of new Set([...Object.keys(before.fields), ...Object.keys(after.fields)])) {
    const [was, is] = [own(before.fields, key), own(after.fields, key)];
    const path = key === "*" ? `${site.path}.${quote(key)}` : childPath(site.path, key);
    const isIn = (objects: ObjectShape[]): boolean => objects.some((object) => own(object.fields, key));
    // When forms merge, it goes without saying that each gains the others' keys and can do without its own.
    const isImplied = isMerger && !is?.required && comparison.direction === "send";
    if (was && is) {
      const isEverywhere = forms.after.every((form) => own(form.fields, key)?.required === is.required);
      const checks = Object.values(FACT_CHECKS).filter(
        (check) => !(isImplied && check === FACT_CHECKS.required),
      );
      for (const check of checks)
        check(comparison, { before: was, after: is, path }, isEverywhere ? undefined : forms.label);
    } else if (is) {
      if (isImplied && !before.rest && isIn(forms.merged)) continue;
      reportAdded(comparison, { ...site, path }, is, isIn(forms.before) ? forms.label : undefined);
    } else if (was) {
      const message = after.rest
        ? "No longer a known field, though the object takes unknown keys."
        : "Removed.";
      const form = isIn(forms.after) ? forms.label : undefined;
      comparison.report(was, path, "field-removed", { narrows: true, widens: true }, message, form);
    }
  }
  if (isMerger)
    comparison.report(
      after,
      site.path,
      "variants-merged",
      {},
      `${forms.merged.length} forms are now one, which takes the keys of all.`,
    );
  compareRest(comparison, site);
}
