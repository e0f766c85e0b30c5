import type { Expression, Output } from "../../generated/calling/types.ts";
import type { FunctionResult } from "../result/function-result.ts";
import { given } from "../support/given.ts";
import { rewriteData, rewriteText } from "./rewrite.ts";
import type { Stage } from "./template/stages.ts";

/** A result, or just its response. */
export type Answer<Text extends string = string> = Text | FunctionResult<Text>;

/** Tried on the reply, before the webhook's output. */
export interface ReplyExpression {
  string: string;
  pattern: string | RegExp;
  output: Answer;
  nomatchOutput?: Answer;
  /** An expression cannot choose a webhook: define a DataMap for each API. */
  webhook?: never;
}

export function outputOf(answer: Answer): Output {
  return typeof answer === "string" ? { response: answer } : answer.toMap();
}

function patternOf(pattern: string | RegExp): string {
  if (typeof pattern === "string") return pattern;
  return `/${pattern.multiline ? "(?m)" : ""}${pattern.source}/${pattern.flags.replace(/[^is]/g, "")}`;
}

export function expressionOf(
  { string, pattern, output, nomatchOutput }: ReplyExpression,
  stage: Stage,
): Expression {
  return given({
    string: rewriteText(string, stage),
    pattern: patternOf(pattern),
    output: rewriteData(outputOf(output), stage),
    "nomatch-output": nomatchOutput ? rewriteData(outputOf(nomatchOutput), stage) : undefined,
  });
}
