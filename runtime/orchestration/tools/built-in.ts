import { randomInt, randomUUID } from "node:crypto";
import { clockFor, TIMEZONE_PARAMETER, type DateTimeParams } from "../../skills/datetime/datetime-skill.ts";
import { datePattern, DatePatternError } from "../../skills/datetime/pattern.ts";
import { arithmeticTool, type MathParams } from "../../skills/math/math-skill.ts";
import { ToolError } from "../../tools/failure.ts";
import type { ToolDefinition } from "../../tools/tool-definition.ts";
import { sentimentOf } from "./sentiment.ts";
import { tool } from "./tool.ts";

/** `calculator`: the `math` skill's arithmetic, answering with the number alone. */
export function calculatorTool(params: MathParams = {}): ToolDefinition {
  return arithmeticTool("calculator", { precision: 15, ...params }, (result) => result.replace("about ", ""));
}

const ISO = "yyyy-MM-dd'T'HH:mm:ssXXX";
const DATE_FORMATS = { current: ISO, now: ISO, date: "yyyy-MM-dd", time: "HH:mm:ss" };

/** `datetime`: the `datetime` skill's clock, in forms for programs. */
export function dateTimeTool({ timezone }: Pick<DateTimeParams, "timezone"> = {}): ToolDefinition {
  const now = clockFor(timezone);
  const parameters = {
    type: "object",
    properties: {
      operation: { type: "string", enum: ["current", "now", "date", "time", "timestamp", "format"] },
      format: {
        type: "string",
        maxLength: 200,
        description: "For format: a pattern such as yyyy-MM-dd HH:mm",
      },
      timezone: TIMEZONE_PARAMETER,
    },
    required: ["operation"],
  } as const;
  return tool(
    "datetime",
    "Get the current date or time",
    parameters,
    ({ operation, format = ISO, timezone }) => {
      if (operation === "timestamp") return String(Date.now());
      try {
        return datePattern(operation === "format" ? format : DATE_FORMATS[operation]).format(now(timezone));
      } catch (error) {
        throw error instanceof DatePatternError ? new ToolError(error.message) : error;
      }
    },
  );
}

/** A letter with its marks, a flag, or an emoji with all that is joined to it. */
const CHARACTER = /\r\n|\p{RI}{2}|[^](?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d[^])*/gu;

const TEXT_OPERATIONS = {
  uppercase: (text: string) => text.toUpperCase(),
  lowercase: (text: string) => text.toLowerCase(),
  reverse: (text: string) => (text.match(CHARACTER) ?? []).reverse().join(""),
  wordcount: (text: string) => String(text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length),
  sentiment: sentimentOf,
};

export function textProcessorTool(): ToolDefinition {
  const operations = Object.keys(TEXT_OPERATIONS) as (keyof typeof TEXT_OPERATIONS)[];
  const parameters = {
    type: "object",
    properties: { text: { type: "string" }, operation: { type: "string", enum: operations } },
    required: ["text", "operation"],
  } as const;
  return tool("text_processor", "Change or describe a text", parameters, ({ text, operation }) =>
    TEXT_OPERATIONS[operation](text),
  );
}

const ALPHANUMERIC = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];
/** Keeps the range within the 2^48 that `randomInt` covers. */
const BOUND = { type: "integer", minimum: -1e14, maximum: 1e14 } as const;

function pick(choices: readonly string[]): string {
  if (choices.length === 0) throw new ToolError("Give the choices, separated by commas.");
  return choices[randomInt(choices.length)]!;
}

/** `random`: draws from the system's secure generator. */
export function randomTool(): ToolDefinition {
  const parameters = {
    type: "object",
    properties: {
      type: { type: "string", enum: ["number", "string", "uuid", "choice"] },
      min: { ...BOUND, default: 0, description: "For number: the lowest" },
      max: { ...BOUND, default: 100, description: "For number: the highest" },
      length: { type: "integer", minimum: 1, maximum: 10_000, default: 8, description: "For string" },
      choices: { type: "string", description: "For choice: separated by commas" },
    },
    required: ["type"],
  } as const;
  return tool("random", "Draw a random value", parameters, ({ type, min, max, length, choices = "" }) => {
    if (type === "uuid") return randomUUID();
    if (type === "string") return Array.from({ length }, () => pick(ALPHANUMERIC)).join("");
    if (type === "choice") return pick(choices.split(",").flatMap((choice) => choice.trim() || []));
    if (min > max) throw new ToolError(`min (${min}) is above max (${max}).`);
    return String(randomInt(min, max + 1));
  });
}
