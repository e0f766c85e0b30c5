/** Works out which of a union's objects became which, whatever their names and order. */
import type { Model, ObjectShape } from "../../schema/model.ts";
import { listWords, quote } from "../model/describe.ts";
import { alternatives, members, requiredKeys, resolve, type Family } from "../model/navigate.ts";
import { childPath, type Comparison, type Site } from "./comparison.ts";
import { compareFields } from "./fields.ts";

/** A form's required keys, with the value of each that is a tag: `"type": "string"`. */
function marksOf(model: Model, object: ObjectShape): string[] {
  return requiredKeys(object)
    .toSorted()
    .map((key) => {
      const shape = resolve(model, object.fields[key]!.shape);
      return shape.kind === "enum" && shape.values.length === 1
        ? `${quote(key)}: ${quote(shape.values[0])}`
        : quote(key);
    });
}

function labelOf(model: Model, object: ObjectShape): string {
  return listWords(marksOf(model, object), "and") || "no required keys";
}

function overlap(a: string[], b: string[]): number {
  return a.filter((item) => b.includes(item)).length / (new Set([...a, ...b]).size || 1);
}

function likeness(comparison: Comparison, before: ObjectShape, after: ObjectShape): number {
  const marks = overlap(marksOf(comparison.before, before), marksOf(comparison.after, after));
  const isSame = comparison.keeps(after, before) && comparison.had(before, after);
  return (isSame ? 4 : 0) + 2 * marks + overlap(Object.keys(before.fields), Object.keys(after.fields));
}

/** An old form goes with a new one that still accepts it, else with the likest that is free, else with one of its label. */
function pairForms(
  comparison: Comparison,
  before: ObjectShape[],
  after: ObjectShape[],
  byName: boolean,
): Map<ObjectShape, ObjectShape> {
  const candidates = before
    .flatMap((old) => after.map((now) => ({ old, now })))
    .filter(({ old, now }) => !byName || requiredKeys(old)[0] === requiredKeys(now)[0])
    .map((pair) => ({ ...pair, score: likeness(comparison, pair.old, pair.now) }))
    .toSorted((a, b) => b.score - a.score);
  const partners = new Map<ObjectShape, ObjectShape>();
  for (const { old, now } of candidates)
    if (!partners.has(old) && comparison.keeps(now, old)) partners.set(old, now);
  for (const { old, now, score } of candidates) {
    const isFree = !partners.has(old) && ![...partners.values()].includes(now);
    if (isFree && (score > 0 || before.length + after.length === 2)) partners.set(old, now);
  }
  for (const { old, now } of candidates) {
    const isAlike = labelOf(comparison.before, old) === labelOf(comparison.after, now);
    if (isAlike && !partners.has(old)) partners.set(old, now);
  }
  return partners;
}

/** A verb that came or went is reported once, not again wherever it was allowed. */
function isOnBothSides(comparison: Comparison, family: Family, name: string): boolean {
  return [comparison.before, comparison.after].every((model) =>
    members(model, family).some((member) => member.name === name),
  );
}

export function compareObjects(comparison: Comparison, site: Site): void {
  const before = alternatives(comparison.before, site.before).filter((shape) => shape.kind === "object");
  const after = alternatives(comparison.after, site.after).filter((shape) => shape.kind === "object");
  if (before.length === 0 || after.length === 0) return;
  const family = comparison.familyOf.get(before[0]!);
  const isFamilyRoot = family !== undefined && site.path === (family === "step" ? "" : family);
  const noun = family === "step" ? "verb" : "action";
  const partners = pairForms(comparison, before, after, family !== undefined);

  for (const [old, now] of partners) {
    if (!comparison.visited.isNew(old, now)) continue;
    const label = before.length + after.length > 2 ? labelOf(comparison.before, old) : undefined;
    const merged = before.filter((form) => partners.get(form) === now);
    const forms = family ? { before: [old], after: [now], merged } : { before, after, label, merged };
    compareFields(comparison, { before: old, after: now, path: site.path }, forms);
  }

  const sides = [
    {
      model: comparison.before,
      forms: before.filter((old) => !partners.has(old)),
      change: "removed",
      effect: { narrows: true },
    },
    {
      model: comparison.after,
      forms: after.filter(
        (now) => ![...partners.values()].includes(now) && !comparison.had(site.before, now),
      ),
      change: "added",
      effect: { widens: true },
    },
  ] as const;
  for (const { model, forms, change, effect } of sides) {
    for (const form of forms) {
      const [name = ""] = requiredKeys(form);
      if (isFamilyRoot) {
        comparison.report(
          form,
          childPath(site.path, name),
          `${noun}-${change}`,
          effect,
          change === "added" ? `New ${noun}.` : "Removed.",
        );
      } else if (!family || isOnBothSides(comparison, family, name)) {
        const what = family ? `the ${noun} ${quote(name)}` : `an object with ${labelOf(model, form)}`;
        comparison.report(
          family ? resolve(comparison.before, site.before) : form,
          site.path,
          `variant-${change}`,
          effect,
          `${change === "added" ? "Now also" : "No longer"} takes ${what}.`,
        );
      }
    }
  }
}
