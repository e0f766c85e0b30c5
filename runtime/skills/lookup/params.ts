import type { Env } from "../../serve/settings.ts";
import type { ToolFields } from "../../tools/tool-definition.ts";

/** What every skill that looks something up takes. */
export interface LookupParams {
  /** Each instance of a skill needs its own. */
  tool_name?: string;
  /** Tells the model when to use the tool. */
  description?: string;
  /** `{query}` stands for the query. */
  no_results_message?: string;
  /** Words for the speech recogniser to expect. */
  hints?: readonly string[];
  /** Further fields of the SWAIG function, such as `fillers`. */
  swaig_fields?: ToolFields;
}

/** And those whose tool runs in the agent. */
export interface LocalLookupParams extends LookupParams {
  /** Seconds that the caller may be kept waiting. Default: 10. */
  timeout?: number;
  response_prefix?: string;
  response_postfix?: string;
  /** Characters, shared among the results. Default: 32,768. */
  max_content_length?: number;
}

/** Reads a skill's parameters. Its errors name the skill and the parameter, and never a secret's value. */
export class ParamReader<Params extends object> {
  readonly #skill: string;
  readonly #params: Params;
  readonly #env: Env;

  constructor(skill: string, params: Params, env: Env) {
    this.#skill = skill;
    this.#params = params;
    this.#env = env;
  }

  error(message: string): Error {
    return new Error(`${this.#skill}: ${message}`);
  }

  /** The parameter, else the first of `variables` that is set. */
  required(name: keyof Params & string, ...variables: string[]): string {
    const value = this.#params[name] || variables.map(this.#env).find(Boolean);
    // A key pasted into a file often brings a line break with it.
    if (typeof value === "string" && value.trim()) return value.trim();
    throw this.error(`give ${name}${variables.length > 0 ? `, or set ${variables[0]}` : ""}`);
  }

  number(name: keyof Params & string, fallback: number, least: number, most: number): number {
    const value = this.#params[name] ?? fallback;
    if (typeof value === "number" && value >= least && value <= most) return value;
    throw this.error(`${name} must be a number from ${least} to ${most}`);
  }

  integer(name: keyof Params & string, fallback: number, least: number, most: number): number {
    const value = this.number(name, fallback, least, most);
    if (Number.isInteger(value)) return value;
    throw this.error(`${name} must be a whole number`);
  }
}
