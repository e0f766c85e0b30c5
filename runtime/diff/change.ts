import type { Root } from "../../schema/model.ts";

export type Level = "breaking" | "compatible";

export type ChangeKind =
  | `${"verb" | "action" | "payload" | "field" | "variant" | "enum-value" | "export"}-${"added" | "removed"}`
  | `${"type" | "range" | "pattern" | "format" | "default" | "signature"}-changed`
  | `${"field-required" | "field-optional" | "object-opened" | "object-closed"}`
  | `${"deprecated" | "undeprecated" | "variants-overlap" | "variants-merged" | "document-broken"}`;

export interface Change {
  level: Level;
  kind: ChangeKind;
  /** As users think of it: `connect.timeout`, `ai.params.attention_timeout`, `action.hold`. */
  path: string;
  message: string;
}

/** What a change does to the set of values that are accepted. */
export interface Effect {
  narrows?: boolean;
  widens?: boolean;
}

/** Senders are hurt by losing a value that they send, and receivers by getting one that they never expected. */
export function levelOf({ narrows, widens }: Effect, direction: Root["direction"]): Level {
  return (direction === "send" ? narrows : widens) ? "breaking" : "compatible";
}

export function isBreaking(change: Change): boolean {
  return change.level === "breaking";
}
