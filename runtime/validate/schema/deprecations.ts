import { own } from "../../support/objects.ts";
import type { Inquiry } from "./inquiry.ts";
import { child, nameOf, type Place } from "./place.ts";

export function explainDeprecation(inquiry: Inquiry, at: Place, key: string): void {
  const place = child(at, key);
  const { use, text = "" } = inquiry.knowledge.deprecationAdvice.get(at.object!)?.get(key) ?? {};
  const successor = use === undefined ? undefined : own(at.object!.fields, use);
  const canMove =
    use !== undefined &&
    successor &&
    !(use in (at.value as object)) &&
    inquiry.fits(successor.shape, place.value);
  inquiry.warn("schema/deprecated", place, `${nameOf(place)} is deprecated. ${text}`, {
    atKey: true,
    suggestion: use,
    fix: canMove ? { op: "rename", key: use } : undefined,
  });
}
