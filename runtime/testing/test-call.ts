import type { AiConfig, PostPromptReport, SWAIGFunction } from "../../generated/calling/types.ts";
import { nearest } from "../support/spelling.ts";
import { transcriptOf, type CallEvent } from "./history.ts";
import { includedTools, outcomeOf } from "./invoke.ts";
import { openLine, type CallTarget, type Line } from "./line.ts";
import { StatusError } from "./network.ts";
import type { CallOptions, Stub } from "./options.ts";
import { CallError, includes, shown, ToolResult } from "./result.ts";
import { Session } from "./session.ts";
import { CallState, type Ending } from "./state.ts";
import { choices } from "./steps.ts";
import { findAi, includesOf, includeUrl, toolsOf, type Tool } from "./tools.ts";

const STARTUP_HOOK: SWAIGFunction["function"] = "startup_hook";
const HANGUP_HOOK: SWAIGFunction["function"] = "hangup_hook";

/** A conversation in which the test plays the caller and the model, and this plays the platform. */
export class TestCall {
  readonly line: Line;
  /** The settings of the document's AI verb. */
  readonly ai: Partial<AiConfig>;
  readonly events: CallEvent[] = [];
  readonly #state: CallState;
  readonly #session: Session;
  #isReported = false;

  /** `hosted` are tools that the service has beside those in `ai`. */
  constructor(line: Line, ai: Partial<AiConfig> = {}, hosted: readonly Tool[] = []) {
    this.line = line;
    this.ai = ai;
    this.#state = new CallState(ai);
    this.#state.register([...toolsOf(ai.SWAIG ?? {}, (url) => line.network.isLocal(url)), ...hosted]);
    this.#session = new Session(line, ai, this.#state, this.events);
  }

  get id(): string {
    return this.line.callId;
  }

  /** Absent for a service that only hosts tools. */
  get document(): object | undefined {
    return this.line.document;
  }

  get tools(): Tool[] {
    return [...this.#state.tools.values()];
  }

  /** The tools that the model may call now. */
  get activeTools(): string[] {
    return [...this.#state.tools.keys()].filter((name) => !this.#state.whyUnavailable(name));
  }

  get globalData(): Record<string, unknown> {
    return this.#state.globalData;
  }

  get context(): string | undefined {
    return this.#state.position.context;
  }

  get step(): string | undefined {
    return this.#state.position.step;
  }

  get ended(): Ending | undefined {
    return this.#state.ended;
  }

  /** The metadata that `tool` would be sent. */
  metadata(tool: string): Record<string, unknown> {
    return this.#state.metadata(this.#known(tool));
  }

  transcript(): string {
    return transcriptOf(this.events);
  }

  /** Answers requests whose URL starts with `prefix`, in place of the network. */
  stub(prefix: string, reply: Stub): this {
    this.line.network.stub(prefix, reply);
    return this;
  }

  /** Adds a turn to the conversation log. */
  say(text: string, role: "user" | "assistant" = "user"): this {
    this.events.push({ kind: "said", role, text });
    return this;
  }

  /** Moves as the model would, but whatever `valid_steps` says. */
  goToStep(step: string): this {
    return this.#moved(this.#state.position.enterStep(step));
  }

  goToContext(context: string): this {
    return this.#moved(this.#state.position.enterContext(context));
  }

  /** A tool with its definition, which for an included one takes a request. */
  async tool(name: string): Promise<Tool> {
    const include = includesOf(this.ai.SWAIG ?? {}).find(({ functions }) => functions.includes(name));
    if (this.#known(name).kind === "included" && include) {
      const { functions, meta_data } = include;
      this.#state.register(await includedTools(this.line.network, includeUrl(include), functions, meta_data));
    }
    const tool = this.#known(name);
    return tool.kind === "included"
      ? this.#fail(`"${name}" is included from a URL that does not define it.`)
      : tool;
  }

  /** Calls a tool as the model would, and applies its actions. Throws if it cannot be called now, or fails. */
  async invoke(name: string, args: object = {}): Promise<ToolResult> {
    const result = await this.attempt(name, args);
    return result.failure && !result.recovered ? this.#fail(`${name} failed. ${result.failure}`) : result;
  }

  /** As `invoke`, but a failure is in the result. `force` calls a tool that the model could not call now. */
  async attempt(name: string, args: object = {}, { force = false } = {}): Promise<ToolResult> {
    const tool = await this.tool(name);
    const reason = force ? undefined : this.#state.whyUnavailable(name);
    if (reason) this.#fail(`The model cannot call ${name}: ${reason}.`);
    const outcome = await outcomeOf(tool, this.#session.toolRequest(tool, args), this.line.network);
    const result = new ToolResult(name, outcome, () => this.transcript());
    const { context, step } = this;
    result.warnings.push(...result.actions.flatMap((action) => this.#state.apply(action, tool) ?? []));
    this.events.push({ kind: "tool", args, result, time: Date.now() });
    if (context !== this.context || step !== this.step) this.#moved();
    return result;
  }

  /** Calls the `startup_hook`, if there is one. `startCall` has done so. */
  async begin(): Promise<ToolResult | undefined> {
    return this.#hook(STARTUP_HOOK);
  }

  /** Calls the `hangup_hook`, then sends the report that holds `summary` to the `post_prompt_url`, if any. */
  async end(summary: object | string = ""): Promise<PostPromptReport> {
    if (this.#isReported) this.#fail("The call has already been ended.");
    const url = this.ai.post_prompt_url;
    if (!url && summary !== "")
      this.#fail("Nothing would get this summary: the document has no post_prompt_url.");
    this.#isReported = true;
    this.#state.ended ??= "summary";
    await this.#hook(HANGUP_HOOK);
    const report = this.#session.report(summary);
    if (url) await this.line.network.request(url, report);
    return report;
  }

  /** Throws unless the global data has at least the fields of `expected`. */
  expectGlobalData(expected: Record<string, unknown>): this {
    if (includes(this.globalData, expected)) return this;
    return this.#fail(`Expected global data with ${shown(expected)}, but it is ${shown(this.globalData)}.`);
  }

  expectStep(step: string, context = this.context): this {
    if (step === this.step && context === this.context) return this;
    const actual = this.step ? `it is at ${this.step} of ${this.context}` : "it has no steps";
    return this.#fail(`Expected the call to be at step ${step} of ${context ?? "default"}, but ${actual}.`);
  }

  async #hook(name: string): Promise<ToolResult | undefined> {
    if (!this.#state.tools.has(name)) return undefined;
    const result = await this.attempt(name, {}, { force: true });
    return result.failure && !result.recovered ? this.#fail(`${name} failed. ${result.failure}`) : result;
  }

  #known(name: string): Tool {
    const { tools } = this.#state;
    const tool = tools.get(name);
    if (tool) return tool;
    const meant = nearest(name, tools.keys());
    const advice = meant ? ` Did you mean "${meant}"?` : "";
    return this.#fail(`The tool "${name}" was not found.${advice} ${choices([...tools.keys()])}`);
  }

  #moved(problem?: string): this {
    if (problem) this.#fail(problem);
    this.events.push({ kind: "step", context: this.context, step: this.step });
    return this;
  }

  #fail(problem: string): never {
    throw new CallError(problem, this.transcript());
  }
}

/** Fetches the document, and finds the tools. A service may host tools that no document lists. */
export async function answerLine(line: Line): Promise<TestCall> {
  const { url, network } = line;
  let missing: StatusError | undefined;
  const document = await line.fetchDocument().catch((error: unknown) => {
    if (!(error instanceof StatusError && error.status === 404)) throw error;
    missing = error;
  });
  const ai = findAi(document);
  const mayHost = url && (network.site?.hostsTools ?? !ai);
  const hosted = mayHost ? await includedTools(network, url.href).catch(() => []) : [];
  if (missing && hosted.length === 0) throw missing;
  return new TestCall(line, ai, hosted);
}

/** Starts a call as the platform would: it fetches the document, and calls the `startup_hook`. */
export async function startCall(target: CallTarget, options: CallOptions = {}): Promise<TestCall> {
  const call = await answerLine(await openLine(target, options));
  await call.begin();
  return call;
}
