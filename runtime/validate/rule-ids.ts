import { RULES } from "./rules/index.ts";

/** The rules that can be turned off. The others leave no document to check. */
export const RULE_IDS: readonly string[] = [
  "syntax/duplicate-key",
  "syntax/trailing-comma",
  "syntax/comment",
  ...RULES.map(({ id }) => id),
];
