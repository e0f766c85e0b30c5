import { LIMITS } from "../source/limits.ts";
import { isObject, own } from "../support/objects.ts";
import { findTemplates, type Template } from "../templates/scan.ts";
import { adviceFor, brief } from "../validate/advice.ts";
import { syntaxProblem } from "../validate/javascript.ts";
import { brokenLimit } from "../validate/survey.ts";
import type { Call, Frame } from "./call.ts";
import { SIMULATOR } from "./limits.ts";
import { whyRefused } from "./restrictions.ts";
import { Fault } from "./result.ts";
import { textOf } from "./verb.ts";

/** A hyphen before a letter belongs to the name, as in `request_response_headers.content-type`. */
const PLAIN_PATH = /^[a-z_]\w*(?:\.\w+(?:-[a-z]\w*)*|\[\d+\])*$/i;
const NOT_MEANT_AS_CODE = /` failed: (?:ReferenceError|the platform allows no)/;
const MOST_UNSET_WARNINGS = 500;
const EVAL_ERROR = "relay_script_js_eval_error";

let sandbox: Promise<typeof import("./sandbox.ts")> | undefined;

function scopesOf(call: Call, { params }: Frame): Record<string, object> {
  const { subject, vars } = call;
  if (call.dialect === "messaging") return { message: subject, params, vars };
  return { call: subject, params, vars, envs: call.scenario.envs ?? {} };
}

/** The value at a plain path, or undefined. */
export function lookUp(call: Call, frame: Frame, path: string): unknown {
  const [name = "", ...keys] = path in call.vars ? [path] : path.replaceAll("]", "").split(/[.[]/);
  let value =
    own(scopesOf(call, frame), name) ??
    (name in call.vars ? call.vars[name] : own(call.scenario.envs ?? {}, name));
  for (const key of keys) {
    if (Array.isArray(value)) value = value[Number(key)];
    else value = isObject(value) ? own(value, key) : undefined;
  }
  return value;
}

/** As JSON. Handing over every variable would cost more than the expression does. */
function namesUsedBy(call: Call, frame: Frame, source: string): string {
  const holders = [scopesOf(call, frame), call.vars, call.scenario.envs ?? {}, call.subject];
  const used: [string, unknown][] = [];
  for (const name of new Set(source.match(/[\p{ID_Continue}$]+/gu))) {
    const holder = holders.find((each) => Object.hasOwn(each, name));
    if (holder) used.push([name, holder[name]]);
  }
  return JSON.stringify(used);
}

async function run(
  call: Call,
  frame: Frame,
  source: string,
  written = source,
): Promise<{ value?: unknown; truthy: boolean }> {
  const origin = written === source ? "" : `\`${brief(written)}\`, expanded to `;
  const failure = (cause: string): Fault =>
    new Fault(EVAL_ERROR, `The expression ${origin}\`${brief(source)}\` failed: ${cause}.`);
  const refusal = whyRefused(source);
  if (refusal) throw failure(refusal);
  const names = namesUsedBy(call, frame, source);
  call.spend(names.length);
  const { evaluate } = await (sandbox ??= import("./sandbox.ts"));
  const now = call.startedAt + call.seconds * 1000;
  const answer = await evaluate({ source, names, now, seed: call.startedAt + call.count("expressions") });
  if ("error" in answer) throw failure(answer.error);
  if (call.count("expression time", answer.milliseconds) > SIMULATOR.expressionSeconds * 1000) {
    const message = `The script's expressions have run for more than ${SIMULATOR.expressionSeconds} seconds in all.`;
    throw new Fault("simulator_limit", message);
  }
  return answer;
}

function warnOfUnset(call: Call, written: string, path: string): void {
  if (call.count("unset variables") > MOST_UNSET_WARNINGS) return;
  const meant = adviceFor(path, Object.keys(call.vars), "variables").suggestion;
  const advice = path.endsWith(".length")
    ? ` Write \${(${path})} for a length.`
    : meant && ` Did you mean ${meant}?`;
  call.warn(`${written} is not set, and expands to nothing.${advice ?? ""}`);
}

/** Expands the variables and expressions in a step's arguments. */
export class Expander {
  readonly #call: Call;
  readonly #frame: Frame;
  readonly #forAgent: boolean;

  /** An AI agent expands templates of its own later, so `forAgent` leaves what the script cannot resolve. */
  constructor(call: Call, frame: Frame, forAgent = false) {
    this.#call = call;
    this.#frame = frame;
    this.#forAgent = forAgent;
  }

  async value(value: unknown): Promise<unknown> {
    if (typeof value === "string") return this.text(value);
    this.#call.spend(8);
    if (Array.isArray(value)) {
      const items: unknown[] = [];
      for (const item of value) items.push(await this.value(item));
      return items;
    }
    if (!isObject(value)) return value;
    const entries = Object.entries(value);
    for (const entry of entries) {
      if (!(this.#forAgent && entry[0] === "data_map")) entry[1] = await this.value(entry[1]);
    }
    return Object.fromEntries(entries);
  }

  /** In a call, a string that is one template and nothing else keeps the type of its value. */
  async text(text: string): Promise<unknown> {
    const isCall = this.#call.dialect === "calling";
    this.#call.spend(text.length);
    let result = "";
    let position = 0;
    for (const template of findTemplates(text, isCall ? "$%" : "%")) {
      const value = (await this.#resolve(template, text.slice(template.start, template.end))) ?? "";
      if (brokenLimit(value)) {
        const limits = `${LIMITS.characters} characters, ${LIMITS.values} values or ${LIMITS.depth} levels deep`;
        throw new Fault("simulator_limit", `A value is larger than ${limits}.`);
      }
      const inserted = textOf(value);
      this.#call.spend(inserted.length);
      if (isCall && template.end - template.start === text.length) return value;
      result += text.slice(position, template.start) + inserted;
      position = template.end;
    }
    return result + text.slice(position);
  }

  async holds(condition: string): Promise<boolean> {
    return (await run(this.#call, this.#frame, textOf(await this.text(condition)), condition)).truthy;
  }

  async #resolve({ body }: Template, written: string): Promise<unknown> {
    const source = body.trim();
    if (this.#call.dialect === "messaging" || PLAIN_PATH.test(source) || source in this.#call.vars) {
      const value = lookUp(this.#call, this.#frame, source);
      if (value !== undefined) return value;
      return this.#forAgent ? written : warnOfUnset(this.#call, written, source);
    }
    // Text for a model may only look like an expression.
    if (this.#forAgent && syntaxProblem(source)) return written;
    try {
      return (await run(this.#call, this.#frame, source)).value;
    } catch (error) {
      if (this.#forAgent && error instanceof Fault && NOT_MEANT_AS_CODE.test(error.message)) return written;
      throw error;
    }
  }
}
