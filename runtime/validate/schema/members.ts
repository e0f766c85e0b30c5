/** Picks a step's verb, or an action's kind, by its key, so that one typo gives one message. */
import { TRANSFER_FLAG } from "../../../schema/advice.ts";
import type { ObjectShape } from "../../../schema/model.ts";
import { listWords, quote } from "../../model/describe.ts";
import { requiredKeys, type Family, type Member } from "../../model/navigate.ts";
import { isObject, own } from "../../support/objects.ts";
import { nearest } from "../../support/spelling.ts";
import { explainDeprecation } from "./deprecations.ts";
import { didYouMean, type Inquiry } from "./inquiry.ts";
import { knowledgeOf } from "./knowledge.ts";
import { presentKeys } from "./objects.ts";
import { child, describeValue, nameOf, quoteShort, type Place } from "./place.ts";
import { explainBareVerb, explainShortConfig } from "./shorthands.ts";
import { explainUnknownKey, intendedKey, isTransferFlag, suits } from "./unknown-keys.ts";

type Data = Record<string, unknown>;

const NOUNS = { step: "verb", action: "action" };

function reasonAgainst(
  inquiry: Inquiry,
  family: Family,
  name: string,
  allowed: ObjectShape[],
): string | undefined {
  const { model, members } = inquiry.knowledge;
  if (members[family].has(name)) {
    return `${quote(name)} is not allowed here, only ${listWords(allowed.flatMap(requiredKeys))}.`;
  }
  if (family === "action") {
    return members.step.has(name)
      ? `${quote(name)} is a verb, not an action. Run it in a "SWML" action.`
      : undefined;
  }
  const other = model.dialect === "calling" ? "messaging" : "calling";
  if (!knowledgeOf(other).members.step.has(name)) return undefined;
  return `${quote(name)} is a ${other} verb, and this is a ${model.dialect} document.`;
}

/** Reports a name that is no verb or action here, and returns the one that it misspells. */
function explainUnknown(
  inquiry: Inquiry,
  place: Place,
  family: Family,
  name: string,
  allowed: ObjectShape[],
): Member | undefined {
  const { keyAdvice, members } = inquiry.knowledge;
  const advice = keyAdvice.get(allowed[0]!)?.get(name);
  const reason = advice ? undefined : reasonAgainst(inquiry, family, name, allowed);
  const holder = place.parent?.value;
  const guess = (): string | undefined =>
    isObject(holder)
      ? intendedKey(inquiry, allowed, holder, name)
      : nearest(name, allowed.flatMap(requiredKeys));
  const meant = advice || reason ? undefined : guess();
  const message =
    reason ?? `There is no ${NOUNS[family]} ${quoteShort(name)}. ${advice?.text ?? didYouMean(meant)}`;
  const atKey = isObject(holder) || undefined;
  inquiry.error(`schema/unknown-${NOUNS[family]}`, place, message, {
    atKey,
    suggestion: advice?.use ?? meant,
  });
  return meant === undefined ? undefined : members[family].get(meant);
}

function visitNonObject(inquiry: Inquiry, at: Place, family: Family, allowed: ObjectShape[]): void {
  const { value } = at;
  if (family === "step" && typeof value === "string" && /^\w+$/.test(value)) {
    const verb = inquiry.knowledge.members.step.get(value);
    if (!verb || !allowed.includes(verb.object))
      return void explainUnknown(inquiry, at, family, value, allowed);
    if (explainBareVerb(inquiry, at, verb)) return;
  }
  const message = `${nameOf(at)} must be an object with one ${NOUNS[family]} and its settings, but is ${describeValue(value)}.`;
  inquiry.error("schema/wrong-type", at, message);
}

/** YAML reads fields that are level with their verb as keys of the step, and the verb as empty. */
function explainIndentation(inquiry: Inquiry, at: Place, member: Member, others: string[]): boolean {
  if ((at.value as Data)[member.name] !== null || others.length === 0) return false;
  const options = inquiry.knowledge.options(member.field.shape);
  const belongs = (key: string): boolean =>
    options.some((each) => each.kind === "object" && (each.rest || own(each.fields, key)));
  if (!others.some(belongs)) return false;
  const keys = listWords(others.slice(0, 4).map(quoteShort), "and");
  const message = `${quote(member.name)} is empty, because the indentation puts ${keys} level with it. Indent its fields further.`;
  inquiry.error("schema/indentation", child(at, others[0]!), message, {
    atKey: true,
    suggestion: `indent it under ${quote(member.name)}`,
  });
  return true;
}

function explainExtraKey(inquiry: Inquiry, at: Place, family: Family, member: Member, key: string): void {
  const { members, model } = inquiry.knowledge;
  const place = child(at, key);
  const isField = inquiry.knowledge
    .options(member.field.shape)
    .some((each) => each.kind === "object" && own(each.fields, key));
  const isForeign =
    family === "step" &&
    knowledgeOf(model.dialect === "calling" ? "messaging" : "calling").members.step.has(key);
  if (isField || isTransferFlag(at, key) || !(members[family].has(key) || isForeign)) {
    return explainUnknownKey(inquiry, at, key, intendedKey(inquiry, [member.object], at.value as Data, key));
  }
  if (!members[family].has(key)) return void explainUnknown(inquiry, place, family, key, [member.object]);
  const message = `${nameOf(at)} holds one ${NOUNS[family]}. Give ${quote(key)} an item of its own in the list, apart from ${quote(member.name)}.`;
  if (key === "label") inquiry.warn("schema/shorthand", place, message, { atKey: true });
  else inquiry.error("schema/conflicting-keys", place, message, { atKey: true });
  inquiry.visit(place, members[family].get(key)!.field.shape);
}

function visitConfig(inquiry: Inquiry, at: Place, member: Member): void {
  const place = child(at, member.name);
  if (member.field.deprecated) explainDeprecation(inquiry, at, member.name);
  if (inquiry.fits(member.field.shape, place.value)) return inquiry.visit(place, member.field.shape);
  if (isTransferFlag(at, member.name))
    return inquiry.error("schema/misplaced-key", place, TRANSFER_FLAG, { atKey: true });
  if (at.family === "action" || !explainShortConfig(inquiry, place, member))
    inquiry.visit(place, member.field.shape);
}

/** Of several names in one object, the one that the others could be attached to. */
function mainMember(data: Data, candidates: Member[]): Member | undefined {
  if (candidates.length < 2) return candidates[0];
  const hosts = (member: Member): boolean =>
    data[member.name] === null ||
    candidates.some((other) => other !== member && own(member.object.fields, other.name));
  return candidates.find(hosts) ?? candidates.find(({ name }) => name !== "label");
}

export function visitMember(inquiry: Inquiry, at: Place, family: Family, allowed: ObjectShape[]): void {
  at.family = family;
  const data = at.value;
  if (!isObject(data)) return visitNonObject(inquiry, at, family, allowed);
  const keys = presentKeys(data);
  const known = keys
    .map((key) => inquiry.knowledge.members[family].get(key))
    .filter((each): each is Member => each !== undefined && allowed.includes(each.object));
  let member = mainMember(data, known);
  let mainKey = member?.name;

  // A flag that two actions share a name with, such as "transfer", does not make its object that action.
  if (!member || (keys.length > known.length && isTransferFlag(at, member.name))) {
    mainKey = keys.find((key) => key !== member?.name);
    if (mainKey === undefined)
      return inquiry.error(
        "schema/missing-key",
        at,
        `${nameOf(at)} is empty: it needs one ${NOUNS[family]}.`,
      );
    member = explainUnknown(inquiry, child(at, mainKey), family, mainKey, allowed);
    if (!member) return;
    at.object = member.object;
    if (suits(inquiry, member.field.shape, data[mainKey]))
      inquiry.visit(child(at, mainKey), member.field.shape);
    return;
  }

  at.object = member.object;
  const others = keys.filter((key) => key !== mainKey);
  if (explainIndentation(inquiry, at, member, others)) return;
  for (const key of others) {
    const sibling = own(member.object.fields, key);
    if (sibling) inquiry.visit(child(at, key), sibling.shape);
    else explainExtraKey(inquiry, at, family, member, key);
  }
  visitConfig(inquiry, at, member);
}
