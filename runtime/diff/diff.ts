import type { Model, Root } from "../../schema/model.ts";
import { resolve, rootShape } from "../model/navigate.ts";
import { isBreaking, type Change } from "./change.ts";
import { Comparison, Pairs } from "./comparison.ts";
import { compareObjects } from "./objects.ts";
import { compareValues } from "./values.ts";

function compareDirection(before: Model, after: Model, direction: Root["direction"]): Change[] {
  const comparison = new Comparison(before, after, direction);
  // Steps and actions first, so that they are named from their own roots rather than through a document.
  for (const root of new Set(["step", "action", ...Object.keys({ ...before.roots, ...after.roots })])) {
    const origin = before.roots[root] ?? after.roots[root];
    if (origin?.direction !== direction) continue;
    const [was, is] = [rootShape(before, root), rootShape(after, root)];
    if (was && is) comparison.queue.push({ before: was, after: is, path: root === "step" ? "" : root });
    else if (was)
      comparison.report(
        origin,
        root,
        "payload-removed",
        { narrows: true, widens: true },
        "No longer described.",
      );
    else comparison.report(origin, root, "payload-added", {}, "Newly described.");
  }
  const compared = new Pairs();
  for (const site of comparison.queue) {
    if (!compared.isNew(resolve(before, site.before), resolve(after, site.after))) continue;
    compareValues(comparison, site);
    compareObjects(comparison, site);
  }
  return comparison.changes();
}

/** Breaking changes first, then by path. */
export function sortChanges(changes: Change[]): Change[] {
  const key = (change: Change): string => `${isBreaking(change) ? 0 : 1}${change.path}\0${change.message}`;
  return changes.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

/** What changed on the wire between two models. Names, order and prose make no difference. */
export function diffModels(before: Model, after: Model): Change[] {
  if (before.dialect !== after.dialect) {
    throw new Error(`One side is the ${before.dialect} schema and the other the ${after.dialect} schema.`);
  }
  return sortChanges([
    ...compareDirection(before, after, "send"),
    ...compareDirection(before, after, "receive"),
  ]);
}
