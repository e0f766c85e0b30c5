import type { Source } from "../source/parse.ts";
import type { Finding } from "./finding.ts";

/** Advice to quote a number is made from its value. Only the text knows what was typed, such as `0123`. */
export function asTyped<Found extends Finding>(source: Source, finding: Found): Found {
  if (finding.fix?.op !== "quote" || finding.suggestion === undefined) return finding;
  const { start, end } = source.spanOf(finding.pointer);
  const suggestion = JSON.stringify(source.text.slice(start, end));
  return {
    ...finding,
    suggestion,
    message: finding.message.replace(`as in ${finding.suggestion}`, () => `as in ${suggestion}`),
  };
}
