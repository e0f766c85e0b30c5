import { javascriptParser } from "../libraries/parsers.ts";
import { LONGEST_EXPRESSION } from "../validate/javascript.ts";

const FORBIDDEN = /\b(?:for|while|function|async|await)\b/;

/** The forbidden word that `source` uses as code, rather than in a string or as a property. */
function forbiddenWord(source: string): string | undefined {
  let previous = "";
  try {
    for (const { start, end, type } of javascriptParser().tokenizer(source, { ecmaVersion: "latest" })) {
      const word = source.slice(start, end);
      const isCode = type.label !== "template" && !previous.endsWith(".");
      if (isCode && FORBIDDEN.exec(word)?.[0] === word) return word;
      previous = word;
    }
  } catch {
    // The sandbox reports syntax errors.
  }
  return undefined;
}

/** Why the platform would not run an expression, if it would not. */
export function whyRefused(source: string): string | undefined {
  if (source.length > LONGEST_EXPRESSION) return `it is longer than ${LONGEST_EXPRESSION} characters`;
  const word = FORBIDDEN.test(source) ? forbiddenWord(source) : undefined;
  return word && `the platform allows no loops, async code or function definitions, and it uses "${word}"`;
}
