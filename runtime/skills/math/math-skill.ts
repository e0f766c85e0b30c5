import type { PomSection } from "../../pom/index.ts";
import { ToolError } from "../../tools/failure.ts";
import { ToolDefinition } from "../../tools/tool-definition.ts";
import { ParamReader } from "../lookup/params.ts";
import { SkillBase } from "../skill-base.ts";
import { ArithmeticError, calculate, formatResult, functionNames } from "./arithmetic.ts";

export interface MathParams {
  /** Decimal places of a result, from 0 to 15. Default: 2. */
  precision?: number;
  /** Characters, up to 100,000. Default: 100. */
  max_expression_length?: number;
}

const MAX_PRECISION = 15;

/** A tool that works out an expression, and answers as `phrase` words it. */
export function arithmeticTool(
  name: string,
  params: MathParams,
  phrase: (result: string, expression: string) => string,
): ToolDefinition {
  const read = new ParamReader("math", params, () => undefined);
  const precision = read.integer("precision", 2, 0, MAX_PRECISION);
  const maxLength = read.integer("max_expression_length", 100, 1, 100_000);
  return new ToolDefinition({
    name,
    description: "Work out an arithmetic expression",
    parameters: {
      type: "object",
      properties: {
        expression: {
          type: "string",
          description: `Numbers with + - * / % ^, brackets, pi, e and ${functionNames()}. log is base 10; angles are radians.`,
        },
        precision: {
          type: "integer",
          minimum: 0,
          maximum: MAX_PRECISION,
          description: `Decimal places, if not ${precision}`,
        },
      },
      required: ["expression"],
    },
    handler({ expression, precision: places = precision }) {
      if (expression.length > maxLength) {
        throw new ToolError(`The expression is longer than ${maxLength} characters. Work it out in parts.`);
      }
      try {
        return phrase(formatResult(calculate(expression), places), expression.trim());
      } catch (error) {
        throw error instanceof ArithmeticError ? new ToolError(error.message) : error;
      }
    },
  });
}

export class MathSkill extends SkillBase<MathParams> {
  #tools: ToolDefinition[] = [];

  getName(): string {
    return "math";
  }

  getDescription(): string {
    return "Works out arithmetic";
  }

  setup(params: MathParams): void {
    this.#tools = [
      arithmeticTool(
        "calculate",
        params,
        (result, expression) => `The result of ${expression} is ${result}.`,
      ),
    ];
  }

  registerTools(): ToolDefinition[] {
    return this.#tools;
  }

  override getPromptSections(): PomSection[] {
    return [{ title: "Arithmetic", body: "Call calculate for every calculation, however simple it looks." }];
  }
}
