import type { SwaigRequest, SwaigResponse } from "../../generated/calling/types.ts";
import { checkAi, snapshot } from "../agent/check.ts";
import type { SwaigFunction } from "../agent/wire.ts";
import type { FunctionResult } from "../result/function-result.ts";
import type { Log } from "../serve/log.ts";
import { messageOf } from "../support/errors.ts";
import { isObject } from "../support/objects.ts";
import { argumentCheck } from "./check-arguments.ts";
import type { ArgumentCheck } from "./check-arguments.ts";
import { isStandardSchema } from "./parameters.ts";
import type { ArgumentsOf, JsonSchema, ToolParameters } from "./parameters.ts";
import { toWireParameters } from "./wire-parameters.ts";

export interface ToolContext {
  /** Aborts when the tool's time is up. */
  readonly signal: AbortSignal;
  /** The agent's log. */
  readonly log: Log;
}

export type ToolReturn = FunctionResult | SwaigResponse | string | undefined | void;

export type ToolHandler<Args = Record<string, unknown>> = (
  args: Args,
  raw: SwaigRequest,
  context: ToolContext,
) => ToolReturn | PromiseLike<ToolReturn>;

/** The other fields of a SWAIG function, such as `fillers` and `active`. */
export type ToolFields = Omit<
  SwaigFunction,
  "function" | "description" | "parameters" | "data_map" | "purpose" | "argument"
>;

export interface ToolOptions<Parameters extends ToolParameters = ToolParameters> extends ToolFields {
  name: string;
  description: string;
  parameters?: Parameters;
  handler: ToolHandler<ArgumentsOf<Parameters>>;
  /** Whether a call needs its token. Default: true. */
  secure?: boolean;
  /** Default: 20,000. */
  timeoutMs?: number;
}

export const TOOL_NAME = /^[A-Za-z_]\w*$/;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function checkToolName(name: string): void {
  if (typeof name === "string" && TOOL_NAME.test(name)) return;
  throw new Error(
    `The tool name ${JSON.stringify(name)} must be letters, digits and _, and not start with a digit`,
  );
}

/** MCP servers write tuples as draft 2020-12 does. */
function asDraft7Tuple(_key: string, value: unknown): unknown {
  if (!isObject(value) || !Array.isArray(value.prefixItems)) return value;
  const { prefixItems, items, ...rest } = value;
  return { ...rest, items: prefixItems, ...(items !== undefined && { additionalItems: items }) };
}

function jsonSchemaOf(parameters: ToolParameters, name: string): JsonSchema {
  if (isStandardSchema(parameters)) {
    const { jsonSchema } = parameters["~standard"];
    if (!jsonSchema)
      throw new Error(`Tool ${name}: its schema cannot export JSON Schema. Zod can from version 4.2`);
    try {
      return snapshot(jsonSchema.input({ target: "draft-07" }));
    } catch (cause) {
      const advice = "Declare what the model sends, such as a string, and transform that";
      throw new Error(`Tool ${name}: its parameters have no JSON Schema (${messageOf(cause)}). ${advice}`, {
        cause,
      });
    }
  }
  if (typeof parameters.type !== "string" && !parameters.properties && Object.keys(parameters).length > 0) {
    throw new Error(`Tool ${name}: write its parameters as { type: "object", properties: { … } }`);
  }
  const text = JSON.stringify(parameters);
  return { type: "object", ...JSON.parse(text, text.includes('"prefixItems"') ? asDraft7Tuple : undefined) };
}

/** A tool whose handler runs in this process. `Parameters` only types the handler. */
export class ToolDefinition<const Parameters extends ToolParameters = ToolParameters> {
  readonly name: string;
  readonly description: string;
  /** The arguments as JSON Schema, with the keywords that SWML has no place for. */
  readonly schema: JsonSchema;
  readonly handler: ToolHandler<never>;
  readonly timeoutMs: number;
  #secure: boolean;
  #wire: SwaigFunction;
  readonly #parameters: ToolParameters;
  #check: Promise<ArgumentCheck> | undefined;

  constructor(options: ToolOptions<Parameters>);
  constructor(
    name: string,
    description: string,
    parameters: Parameters,
    handler: ToolHandler<ArgumentsOf<Parameters>>,
  );
  constructor(
    ...given: [ToolOptions<Parameters>] | [string, string, Parameters, ToolHandler<ArgumentsOf<Parameters>>]
  ) {
    const options: ToolOptions<Parameters> =
      given.length === 1
        ? given[0]
        : { name: given[0], description: given[1], parameters: given[2], handler: given[3] };
    const { name, description, parameters, handler, secure = true, timeoutMs = 20_000, ...fields } = options;
    checkToolName(name);
    if (typeof handler !== "function")
      throw new Error(`Tool ${name} needs a handler. For one without, use registerSwaigFunction`);
    if (!(timeoutMs > 0)) throw new Error(`Tool ${name}: timeoutMs must be above 0`);
    this.name = name;
    this.description = description;
    this.handler = handler;
    this.timeoutMs = Math.min(timeoutMs, LONGEST_TIMER_MS);
    this.#secure = secure;
    this.#parameters = parameters ?? {};
    this.schema = jsonSchemaOf(this.#parameters, name);
    this.#wire = { function: name, description, parameters: toWireParameters(this.schema, name) };
    this.setExtraFields(fields);
  }

  setSecure(secure: boolean): this {
    this.#secure = secure;
    return this;
  }

  isSecure(): boolean {
    return this.#secure;
  }

  /** Call it before the tool is given to an agent. */
  setExtraFields(fields: ToolFields): this {
    const wire: SwaigFunction = { ...this.#wire, ...snapshot(fields) };
    checkAi(`Tool ${this.name}`, { SWAIG: { functions: [wire] } });
    this.#wire = wire;
    return this;
  }

  /** The entry in `SWAIG.functions`. */
  toSwaigFunction(): SwaigFunction {
    return this.#wire;
  }

  /** Builds the check of the arguments, which otherwise happens on the first call. */
  prepare(): Promise<ArgumentCheck> {
    return (this.#check ??= argumentCheck(this.#parameters, this.schema));
  }
}
