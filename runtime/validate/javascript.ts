import type { Expression } from "acorn";
import { javascriptParser } from "../libraries/parsers.ts";
import { messageOf } from "../support/errors.ts";

/** The platform's limit on an expression. */
export const LONGEST_EXPRESSION = 1024;

const NAME = String.raw`[A-Za-z_]\w*`;
const LITERAL = String.raw`(?:0|[1-9]\d*)(?:\.\d+)?|'[^'\\\n\r]*'|"[^"\\\n\r]*"`;
const CALL = String.raw`\((?:(?:${LITERAL})(?:, ?(?:${LITERAL}))*)?\)`;
const KEYWORD =
  "break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|finally|for|function|if|import|in|instanceof|new|return|super|switch|throw|try|typeof|var|void|while|with";
const OPERAND = String.raw`(?:${LITERAL}|!?(?!(?:${KEYWORD})\b)${NAME}(?:\.${NAME}|\[(?:0|[1-9]\d*)\]|${CALL})*)`;
const CHAIN = String.raw`${OPERAND}(?: *(?:[=!]==?|[<>]=?|&&|\|\||[-+*/]) *${OPERAND})*`;
const EVERYDAY = new RegExp(String.raw`^${CHAIN}(?: \? ${CHAIN} : ${CHAIN})?$`);

/** A variable lookup, which the platform does not treat as JavaScript. */
export function isPath(text: string): boolean {
  return text.length <= LONGEST_EXPRESSION && /^\s*[\w$-]+(?:\.[\w$-]+|\[-?\d+\])*\s*$/.test(text);
}

/** Comparisons and arithmetic that surely parse and assign nothing, so the parser need not be loaded. */
export function isEveryday(code: string): boolean {
  return code.length <= LONGEST_EXPRESSION && EVERYDAY.test(code);
}

export type Parsed = { expression: Expression; rest: string } | { problem: string };

/** Parses the expression that `code` starts with; `rest` starts at the next token. */
export function parseExpression(code: string): Parsed {
  try {
    const options = { ecmaVersion: "latest", preserveParens: true } as const;
    const expression = javascriptParser().parseExpressionAt(code, 0, options);
    return { expression, rest: code.slice(expression.end).replace(/^(?:[\s;]|\/\*.*?\*\/|\/\/.*)*/, "") };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const problem = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    return { problem: problem.charAt(0).toLowerCase() + problem.slice(1) };
  }
}

/** Why `code` is not one expression followed by `terminator`, if it is not. */
export function syntaxProblem(code: string, terminator = ""): string | undefined {
  const parsed = parseExpression(code);
  if ("problem" in parsed) return parsed.problem;
  if (parsed.rest.charAt(0) === terminator) return undefined;
  const word = /^\w+|^./.exec(parsed.rest)?.[0];
  if (word === "and" || word === "or") return `write "${word}" as "${word === "and" ? "&&" : "||"}"`;
  return word === undefined ? `"${terminator}" is missing` : `unexpected "${word}"`;
}
