import type { Finding, Severity } from "./finding.ts";
import type { Outline } from "./outline.ts";
import type { Place } from "./place.ts";

export interface Details extends Pick<Finding, "suggestion" | "atKey" | "excerpt"> {
  /** Where this one finding is less, or more, certain than the rule's others. */
  severity?: Severity;
}

export interface RuleContext {
  /** `message` is a full sentence, and includes the suggestion if there is one. */
  report(place: Place, message: string, details?: Details): void;
  /**
   * Whether a `schema/` error names `place` or one of its direct members (or any below it). Ask before reporting that
   * something is absent from it: it may only be misspelt.
   */
  isFaulty(place: Place, depth?: "anywhere"): boolean;
}

/** A check that no schema can express. It must tolerate a value of any shape at any place. */
export interface Rule {
  id: `${"script" | "ai" | "template"}/${string}`;
  /** An error is only for what is certain to fail. */
  severity: Severity;
  /** It knows the cause better than the schema does, so its findings replace the schema's at their places. */
  overridesSchema?: true;
  check(outline: Outline, context: RuleContext): void;
}
