import type { Finding } from "./finding.ts";
import type { Outline } from "./outline.ts";
import { pointerOf } from "./place.ts";
import type { Rule, RuleContext } from "./rule.ts";

const parentPointer = (pointer: string): string => pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")));

/** Runs `rules`, leaving out what the errors among `known` already name. */
export function lint(outline: Outline, rules: readonly Rule[], known: readonly Finding[] = []): Finding[] {
  const findings: Finding[] = [];
  const errors = known.filter(({ severity }) => severity === "error");
  let faulty: Set<string> | undefined;
  let named: Map<string, boolean> | undefined;
  let rule: Rule;

  /** The very place has an error, or it lies under a key that should not be there. */
  const isNamed = (pointer: string): boolean => {
    named ??= new Map(errors.map((error) => [error.pointer, error.atKey === true]));
    if (named.has(pointer)) return true;
    for (let at = pointer; at !== ""; at = parentPointer(at)) if (named.get(at)) return true;
    return false;
  };

  const context: RuleContext = {
    report(place, message, details) {
      const pointer = pointerOf(place);
      if (errors.length > 0 && isNamed(pointer)) return;
      findings.push({
        rule: rule.id,
        message,
        pointer,
        ...details,
        severity: details?.severity ?? rule.severity,
      });
    },
    isFaulty(place) {
      if (errors.length === 0) return false;
      faulty ??= new Set(errors.flatMap(({ pointer }) => [pointer, parentPointer(pointer)]));
      return faulty.has(pointerOf(place));
    },
  };
  for (rule of rules) rule.check(outline, context);
  return findings;
}
