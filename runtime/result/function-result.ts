import { isSwaigAction, isSwaigResponse } from "../../generated/calling/guards.ts";
import type {
  SwaigAction,
  SwaigActionName,
  SwaigResponse,
  SwaigToolResult,
} from "../../generated/calling/types.ts";
import { given } from "../support/given.ts";
import { isObject } from "../support/objects.ts";
import { CallMethods } from "./call-methods.ts";
import { checkedAction, invalidAction } from "./check-action.ts";
import { paymentAction, paymentParameter, paymentPrompt } from "./payment.ts";

export type { PayOptions } from "./call-methods.ts";
export type { FunctionToggle, SettingsUpdate } from "./conversation-methods.ts";

const BRAND: unique symbol = Symbol.for("swmlkit.FunctionResult");

/** Not an action of the platform's, but a common way to write `playback_bg`. */
interface PlayAction {
  play: string;
}

type ActionValue<Name extends string> = Extract<SwaigAction | PlayAction, Record<Name, unknown>>[Name];

/** A tool's reply as it is sent. */
export interface WireResult extends SwaigResponse {
  action?: SwaigAction[];
}

/**
 * What a tool answers: a response for the model, and actions for the platform. An invalid action throws
 * where it is added. `Text` only lets a DataMap check the response's templates at compile time.
 */
export class FunctionResult<const Text extends string = string> extends CallMethods {
  static readonly createPaymentPrompt = paymentPrompt;
  static readonly createPaymentAction = paymentAction;
  static readonly createPaymentParameter = paymentParameter;

  #response: string | SwaigToolResult = "";
  #postProcess: boolean;
  readonly #actions: SwaigAction[] = [];

  /** The model reads `response`; it is not spoken word for word, as `say()` is. */
  constructor(response?: Text | SwaigToolResult | null, postProcess = false) {
    super();
    this.#postProcess = postProcess;
    this.setResponse(response ?? "");
  }

  get [BRAND](): true {
    return true;
  }

  setResponse(response: string | SwaigToolResult): this {
    if (typeof response !== "string" && !isSwaigResponse({ response })) {
      throw new TypeError(
        "A response is text, or { tool_result, tool_prompt }. Pass data through JSON.stringify().",
      );
    }
    this.#response = response;
    return this;
  }

  /** Keeps what happened apart from what the model should do about it. */
  setToolResponse(result?: string, prompt?: string): this {
    return this.setResponse(result || prompt ? given({ tool_result: result, tool_prompt: prompt }) : "");
  }

  /** Lets the AI speak once more before the actions run. */
  setPostProcess(postProcess: boolean): this {
    this.#postProcess = postProcess;
    return this;
  }

  addAction<Name extends SwaigActionName | keyof PlayAction>(name: Name, data: ActionValue<Name>): this {
    return this.#addWritten({ [name]: data });
  }

  addActions(actions: readonly (SwaigAction | PlayAction)[]): this {
    for (const action of actions) this.#addWritten(action);
    return this;
  }

  /** Sends an action that the schema does not know yet. Nothing checks it, and the platform ignores a wrong one. */
  addUncheckedAction(name: string, data: unknown): this {
    this.#actions.push({ [name]: data } as unknown as SwaigAction);
    return this;
  }

  #addWritten(action: unknown): this {
    const isPlay = isObject(action) && Object.keys(action).length === 1;
    if (isPlay && typeof action.play === "string") return this.playBackgroundFile(action.play);
    return this.pushAction(checkedAction(action));
  }

  protected override pushAction(action: SwaigAction): this {
    if (!isSwaigAction(action)) throw invalidAction(action);
    this.#actions.push(action);
    return this;
  }

  getResponse(): string | SwaigToolResult {
    return this.#response;
  }

  getActions(): readonly SwaigAction[] {
    return this.#actions;
  }

  isPostProcess(): boolean {
    return this.#postProcess;
  }

  toMap(): WireResult {
    const response = this.#response;
    // The model must be told something, or the call falls silent.
    if (this.#actions.length === 0) return { response: response || "Done." };
    const action = this.#actions.slice();
    const wire: WireResult = response ? { response, action } : { action };
    if (this.#postProcess) wire.post_process = true;
    return wire;
  }

  toJson(): string {
    return JSON.stringify(this.toMap());
  }

  /** For `JSON.stringify`. */
  toJSON(): WireResult {
    return this.toMap();
  }
}

/** Unlike `instanceof`, this also knows a result made by another installed copy of the package. */
export function isFunctionResult(value: unknown): value is FunctionResult {
  return typeof value === "object" && value !== null && BRAND in value;
}
