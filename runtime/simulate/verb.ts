import type { CallingVerbName } from "../../generated/calling/types.ts";
import type { MessagingVerbName } from "../../generated/messaging/types.ts";
import { isObject } from "../support/objects.ts";

/** Tables keyed by this stop compiling when a verb is renamed upstream. */
export type Verb = CallingVerbName | MessagingVerbName;

/** A step's fields, or none if it was given something other than an object. */
export function fieldsOf(config: unknown): Record<string, unknown> {
  return isObject(config) ? config : {};
}

export function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

/** A value as it reads once placed in a string. */
export function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Numbers may come from a template, as text. */
export function numberOr(value: unknown, fallback: number): number {
  const number = textOf(value).trim() === "" ? Number.NaN : Number(value);
  return Number.isFinite(number) ? number : fallback;
}
