import { applyFixes, MOST_ROUNDS } from "./fix/apply.ts";
import { findingsOf, type ValidateOptions } from "./validate.ts";

/**
 * `document` with its legacy forms, such as a bare `answer` or `"true"` for a boolean, rewritten as the
 * schema has them. Mistakes stay as they are, and `document` itself is not changed.
 */
export function canonicalise(document: unknown, { dialect }: Pick<ValidateOptions, "dialect"> = {}): unknown {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    // An error's fix needs the source text: the plus of an unquoted phone number is gone from its value.
    const fixes = findingsOf(document, { dialect }, []).flatMap(({ severity, pointer, fix }) =>
      fix && severity === "warning" ? { pointer, fix } : [],
    );
    if (fixes.length === 0) break;
    document = applyFixes(document, fixes);
  }
  return document;
}
