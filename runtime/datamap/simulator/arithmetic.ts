import type { Expression, PrivateIdentifier } from "acorn";
import { javascriptParser } from "../../libraries/parsers.ts";
import { own } from "../../support/objects.ts";

const OPERATORS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

function valueOf(node: Expression | PrivateIdentifier): number {
  if (node.type === "Literal" && typeof node.value === "number") return node.value;
  if (node.type === "ParenthesizedExpression") return valueOf(node.expression);
  if (node.type !== "UnaryExpression" && node.type !== "BinaryExpression") return Number.NaN;
  const [left, right] =
    "argument" in node ? [0, valueOf(node.argument)] : [valueOf(node.left), valueOf(node.right)];
  return own(OPERATORS, node.operator)?.(left, right) ?? Number.NaN;
}

/** `@{expr}`, which knows numbers, `+ - * /` and brackets and nothing else. */
export function evaluateArithmetic(written: string): number {
  // JavaScript would read 010 as octal.
  const text = written.trim().replace(/(?<![\d.])0+(?=\d)/g, "");
  const node = javascriptParser().parseExpressionAt(text, 0, { ecmaVersion: 2020, preserveParens: true });
  const value = node.end === text.length ? valueOf(node) : Number.NaN;
  if (Number.isFinite(value)) return value;
  throw new Error(`"${written}" is not arithmetic on plain numbers with + - * / and brackets`);
}
