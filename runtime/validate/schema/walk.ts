import type { ArrayShape, Shape } from "../../../schema/model.ts";
import { describeAlternatives, quote } from "../../model/describe.ts";
import { isObject } from "../../support/objects.ts";
import type { Finding } from "../finding.ts";
import { Inquiry } from "./inquiry.ts";
import type { Knowledge } from "./knowledge.ts";
import { visitMember } from "./members.ts";
import { visitObject } from "./objects.ts";
import { child, describeValue, nameOf, type Place } from "./place.ts";
import { explainValue } from "./values.ts";

function visitList(inquiry: Inquiry, place: Place, items: unknown[], lists: ArrayShape[]): void {
  const fitting = (list: ArrayShape): number => items.filter((item) => inquiry.fits(list.items, item)).length;
  const list = lists.length === 1 ? lists[0]! : lists.toSorted((a, b) => fitting(b) - fitting(a))[0]!;
  if (items.length < (list.minItems ?? 0) || items.length > (list.maxItems ?? Infinity)) {
    const message = `${nameOf(place)} must be ${describeAlternatives([list])}, but is ${describeValue(items)}.`;
    inquiry.error("schema/invalid-value", place, message);
  }
  if (list.uniqueItems && new Set(items.map(quote)).size < items.length) {
    inquiry.error("schema/invalid-value", place, `${nameOf(place)} must not repeat an item.`);
  }
  for (let index = 0; index < items.length; index++) inquiry.visit(child(place, index), list.items);
}

function visit(inquiry: Inquiry, place: Place, shape: Shape): void {
  const { value } = place;
  const { isAny, lists, objects } = inquiry.knowledge.kinds(shape);
  if (isAny) return;
  if (Array.isArray(value) && lists.length > 0) return visitList(inquiry, place, value, lists);

  const family = objects[0] && inquiry.knowledge.familyOf.get(objects[0]);
  if (family) visitMember(inquiry, place, family, objects);
  else if (isObject(value) && objects.length > 0) visitObject(inquiry, place, objects);
  else if (!inquiry.fits(shape, value)) explainValue(inquiry, place, shape);
}

/** Holds a value to one of a model's roots, and explains each place where it falls short. */
export function explain(knowledge: Knowledge, value: unknown, root = "document"): Finding[] {
  const inquiry = new Inquiry(knowledge, visit);
  const { model } = knowledge;
  inquiry.visit({ value, key: "" }, model.definitions[model.roots[root]!.definition]!);
  return inquiry.findings;
}
