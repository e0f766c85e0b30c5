/** Compares all that two shapes accept besides objects. */
import type { ArrayShape, Scalar, Shape } from "../../schema/model.ts";
import { describeAlternatives, describeLimits, describeShape, listWords, quote } from "../model/describe.ts";
import { alternatives, isVariable, resolve, type Alternative } from "../model/navigate.ts";
import { acceptsScalar } from "../model/scalars.ts";
import type { Comparison, Site } from "./comparison.ts";

type Options = Site<Alternative[]>;

/** The kinds of value that a reader tells apart. */
function sortOf(shape: Alternative): string {
  return isVariable(shape) ? "variable" : shape.kind;
}

function compareEnums(comparison: Comparison, { before, after, path }: Options): void {
  const missing = (from: Alternative[], others: Alternative[], isAccepted: boolean): [Shape, string][] =>
    from.flatMap((shape): [Shape, string][] => {
      const isListed = (value: Scalar): boolean =>
        others.some((each) => each.kind === "enum" && each.values.includes(value));
      const values = (shape.kind === "enum" ? shape.values : []).filter(
        (value) => !isListed(value) && others.some((each) => acceptsScalar(each, value)) === isAccepted,
      );
      // Where only one side has an enum, the change of type says it all.
      const isNews = !isAccepted || others.some((each) => each.kind === "enum");
      return isNews && values.length > 0 ? [[shape, listWords(values.map(quote), "and")]] : [];
    });
  for (const [shape, values] of missing(before, after, false)) {
    comparison.report(shape, path, "enum-value-removed", { narrows: true }, `No longer takes ${values}.`);
  }
  for (const [shape, values] of missing(before, after, true)) {
    comparison.report(
      shape,
      path,
      "enum-value-removed",
      {},
      `No longer lists ${values}, but still takes it.`,
    );
  }
  for (const [shape, values] of missing(after, before, false)) {
    comparison.report(shape, path, "enum-value-added", { widens: true }, `Now also takes ${values}.`);
  }
  for (const [shape, values] of missing(after, before, true)) {
    comparison.report(shape, path, "enum-value-added", {}, `Now lists ${values}, which it already took.`);
  }
}

function compareLists(comparison: Comparison, site: Site, before: ArrayShape[], after: ArrayShape[]): void {
  const partners = before.map((list) => after.find((each) => comparison.keeps(each, list)) ?? after[0]!);
  for (const [index, list] of before.entries()) {
    const partner = partners[index]!;
    const bare = (shape: ArrayShape): Shape => ({ ...shape, items: { kind: "any" } });
    const effect = {
      narrows: !comparison.keeps(bare(partner), bare(list)),
      widens: !comparison.had(bare(list), bare(partner)),
    };
    const limits = (shape: ArrayShape): string =>
      `a list ${describeLimits(shape) || "of any length"}${shape.uniqueItems ? " without repeats" : ""}`;
    if (effect.narrows || effect.widens) {
      comparison.report(
        list,
        site.path,
        "range-changed",
        effect,
        `Was ${limits(list)}; is now ${limits(partner)}.`,
      );
    }
    comparison.queue.push({ before: list.items, after: partner.items, path: site.path });
  }
  for (const list of after.filter((each) => !partners.includes(each) && !comparison.had(site.before, each))) {
    const items = describeShape(comparison.after, list.items);
    comparison.report(
      list,
      site.path,
      "variant-added",
      { widens: true },
      `Now also takes a list whose items are ${items}.`,
    );
  }
}

/** Numbers, or strings, on both sides: their limits may differ. */
function compareLimits(
  comparison: Comparison,
  site: Site,
  before: Alternative[],
  after: Alternative[],
): void {
  const effect = {
    narrows: !before.every((each) => comparison.keeps(site.after, each)),
    widens: !after.every((each) => comparison.had(site.before, each)),
  };
  const facet = (shapes: Alternative[], key: "patterns" | "format" | "integer"): string =>
    quote(shapes.flatMap((shape) => Reflect.get(shape, key) ?? []).toSorted());
  const differs = (key: "patterns" | "format" | "integer"): boolean =>
    facet(before, key) !== facet(after, key);
  if (effect.narrows || effect.widens) {
    const kind = differs("patterns")
      ? "pattern-changed"
      : differs("integer")
        ? "type-changed"
        : "range-changed";
    const [was, is] = [describeAlternatives(before), describeAlternatives(after)];
    const message = was === is ? `The outer limits of ${is} have changed.` : `Was ${was}; is now ${is}.`;
    comparison.report(before[0]!, site.path, kind, effect, message);
  } else if (differs("format")) {
    const format = (shapes: Alternative[]): string => facet(shapes, "format").slice(1, -1) || "none";
    comparison.report(
      before[0]!,
      site.path,
      "format-changed",
      {},
      `The format, which is a hint, was ${format(before)}; is now ${format(after)}.`,
    );
  }
}

/** Kinds of value that only one side has. */
function compareSorts(comparison: Comparison, site: Site, { before, after, path }: Options): void {
  const only = (from: Alternative[], others: Alternative[]): Alternative[] =>
    from.filter((shape) => shape.kind !== "enum" && !others.some((each) => sortOf(each) === sortOf(shape)));
  const lost = only(before, after).filter((shape) => !comparison.keeps(site.after, shape));
  const gained = only(after, before).filter((shape) => !comparison.had(site.before, shape));
  const origin = resolve(comparison.before, site.before);
  const effect = { narrows: lost.length > 0, widens: gained.length > 0 };
  const hasAny = [...lost, ...gained].some((shape) => shape.kind === "any");
  const isOpened =
    effect.widens &&
    before.every((shape) => shape.kind === "enum") &&
    !after.some((shape) => shape.kind === "enum");
  if ((effect.narrows && (effect.widens || lost.length === before.length)) || hasAny || isOpened) {
    const message = `Was ${describeAlternatives(before)}; is now ${describeAlternatives(after)}.`;
    comparison.report(origin, path, "type-changed", effect, message);
  } else if (effect.narrows) {
    comparison.report(
      origin,
      path,
      "variant-removed",
      effect,
      `No longer takes ${describeAlternatives(lost)}.`,
    );
  } else if (effect.widens) {
    comparison.report(
      origin,
      path,
      "variant-added",
      effect,
      `Now also takes ${describeAlternatives(gained)}.`,
    );
  }
}

/** Under `oneOf`, a value that comes to match a second variant is refused, so even widening can break. */
function compareOverlap(comparison: Comparison, site: Site): void {
  const exclusives = (model: "before" | "after", shape: Shape): Shape[][] => {
    const target = resolve(comparison[model], shape);
    if (target.kind !== "union") return [];
    return [
      ...(target.exclusive ? [target.variants] : []),
      ...target.variants.flatMap((each) => exclusives(model, each)),
    ];
  };
  const isSame = (old: Shape, now: Shape): boolean => comparison.keeps(now, old) && comparison.had(old, now);
  const earlier = exclusives("before", site.before);
  for (const variants of exclusives("after", site.after)) {
    const isUnchanged = (old: Shape[]): boolean =>
      old.length === variants.length &&
      variants.every((now) => old.some((each) => isSame(each, now))) &&
      old.every((each) => variants.some((now) => isSame(each, now)));
    if (earlier.some(isUnchanged)) continue;
    comparison.report(
      variants,
      site.path,
      "variants-overlap",
      { narrows: true },
      "A value must match exactly one form, and may now match two.",
    );
  }
}

export function compareValues(comparison: Comparison, site: Site): void {
  const before = alternatives(comparison.before, site.before);
  const after = alternatives(comparison.after, site.after);
  const options = { before, after, path: site.path };
  compareSorts(comparison, site, options);
  compareEnums(comparison, options);
  compareOverlap(comparison, site);
  for (const sort of ["number", "string"]) {
    const [was, is] = [before, after].map((shapes) => shapes.filter((shape) => sortOf(shape) === sort));
    if (was?.length && is?.length) compareLimits(comparison, site, was, is);
  }
  const [was, is] = [before, after].map((shapes) => shapes.filter((shape) => shape.kind === "array"));
  if (was?.length && is?.length) compareLists(comparison, site, was, is);
}
