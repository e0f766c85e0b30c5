import type { Finding } from "../validate/finding.ts";

/** Far above real use: large published documents have 12,000 characters, 500 values and 20 levels. */
export const LIMITS = {
  characters: 5_000_000,
  values: 1_000_000,
  depth: 400,
  /** Values that YAML aliases and merge keys add to those written out. */
  aliasedValues: 100_000,
  /** Characters in the keys that lead to one value, which each diagnostic there repeats. */
  path: 10_000,
  diagnostics: 10_000,
} as const;

const count = (limit: number): string => String(limit).replace(/\B(?=(\d{3})+$)/g, ",");

const BREACHES = {
  size: `The document is larger than the limit of ${count(LIMITS.characters)} characters or ${count(LIMITS.values)} values.`,
  depth: `The document nests deeper than the limit of ${LIMITS.depth} levels, or contains itself.`,
  path: `The keys that lead to one value are longer than the limit of ${count(LIMITS.path)} characters.`,
  diagnostics: `Only the first ${count(LIMITS.diagnostics)} problems are listed.`,
  aliases: `YAML aliases expand to more than the limit of ${count(LIMITS.aliasedValues)} values.`,
};

export type Limit = keyof typeof BREACHES;

export function limitFinding(limit: Limit): Finding {
  return { rule: `limit/${limit}`, severity: "error", message: BREACHES[limit], pointer: "" };
}

export function capped<Kind extends Finding>(findings: Kind[]): (Kind | Finding)[] {
  if (findings.length <= LIMITS.diagnostics) return findings;
  return [...findings.slice(0, LIMITS.diagnostics), limitFinding("diagnostics")];
}
