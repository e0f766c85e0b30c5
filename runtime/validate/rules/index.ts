import type { Rule } from "../rule.ts";
import { emptySection } from "./empty-section.ts";

export const RULES: readonly Rule[] = [
  // Control flow
  emptySection,

  // Agents

  // DataMap

  // Templates
];
