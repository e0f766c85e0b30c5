import { LIMITS } from "../source/limits.ts";
import { parentPointer } from "../support/pointer.ts";
import { isError, type Finding } from "./finding.ts";
import type { Outline } from "./outline.ts";
import { pointerOf } from "./place.ts";
import type { Rule, RuleContext } from "./rule.ts";

/** Where the schema's errors are. */
class Faults {
  readonly exact = new Set<string>();
  readonly keys = new Set<string>();
  readonly parents = new Set<string>();
  readonly ancestors = new Set<string>();

  constructor(errors: readonly Finding[]) {
    for (const { pointer, atKey } of errors) {
      this.exact.add(pointer);
      if (atKey) this.keys.add(pointer);
      this.parents.add(parentPointer(pointer));
      for (let at = parentPointer(pointer); !this.ancestors.has(at); at = parentPointer(at))
        this.ancestors.add(at);
    }
  }

  /** The very place has an error, or it lies under a key that should not be there. */
  covers(pointer: string): boolean {
    for (let at = pointer; at !== ""; at = parentPointer(at)) if (this.keys.has(at)) return true;
    return this.exact.has(pointer);
  }
}

/** Runs `rules` and joins their findings to the schema's, so that each mistake is named once. */
export function lint(
  outline: Outline,
  rules: readonly Rule[],
  fromSchema: readonly Finding[] = [],
): Finding[] {
  const findings: Finding[] = [];
  const hasErrors = fromSchema.some(isError);
  let indexed: Faults | undefined;
  const faults = (): Faults => (indexed ??= new Faults(fromSchema.filter(isError)));
  let overridden: Set<string> | undefined;
  let rule: Rule;

  const context: RuleContext = {
    report(place, message, details) {
      if (findings.length > LIMITS.diagnostics) return;
      const pointer = pointerOf(place);
      if (rule.overridesSchema) (overridden ??= new Set()).add(pointer);
      else if (hasErrors && faults().covers(pointer)) return;
      findings.push({
        rule: rule.id,
        message,
        pointer,
        ...details,
        severity: details?.severity ?? rule.severity,
      });
    },
    isFaulty(place, depth) {
      if (!hasErrors) return false;
      const pointer = pointerOf(place);
      const { exact, parents, ancestors } = faults();
      return exact.has(pointer) || (depth === "anywhere" ? ancestors : parents).has(pointer);
    },
  };
  for (rule of rules)
    if (fromSchema.length + findings.length <= LIMITS.diagnostics) rule.check(outline, context);
  return fromSchema.filter(({ pointer }) => !overridden?.has(pointer)).concat(findings);
}
