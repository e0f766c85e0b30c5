import type { DataMap, Expression, Output, Webhook } from "../../../generated/calling/types.ts";
import { compilePattern } from "../template/pattern.ts";
import type { Stage } from "../template/stages.ts";
import type { Scope } from "./expander.ts";
import { valueAt } from "./values.ts";
import { callWebhook, whySkipped, type WebhookTools } from "./webhook.ts";

const GENERIC_ERROR: Output = { response: "There was an error processing this request." };

export interface Answer {
  /** What the model is given. */
  result: Output;
  /** The stage whose output this is. Absent when none gave one, and `result` is the platform's stock error. */
  stage?: Stage;
}

/** One run through the stages of a `data_map`, in which the first output wins. */
export class Execution {
  /** The first thing that went wrong. */
  failure: string | undefined;
  readonly #tools: WebhookTools;
  readonly #call: Omit<Scope, "stage">;

  constructor(call: Omit<Scope, "stage">, tools: WebhookTools) {
    this.#call = call;
    this.#tools = tools;
  }

  async run({ expressions, webhooks, output }: DataMap): Promise<Answer> {
    const answer =
      this.#expressions(expressions, { ...this.#call, stage: "expressions" }) ??
      (await this.#webhooks(webhooks)) ??
      (output && this.#output(output, { ...this.#call, stage: "fallback output" }));
    return answer ?? this.#giveUp("fallback output", "Nothing gave an output, and there is no fallback.");
  }

  #fail(stage: Stage, message: string): void {
    this.failure ??= message;
    this.#tools.trace.add({ stage, kind: "failure", message });
  }

  #giveUp(stage: Stage, message: string): Answer {
    this.#fail(stage, message);
    return { result: { ...GENERIC_ERROR } };
  }

  #output(output: Output, scope: Scope): Answer {
    const { stage } = scope;
    const text = this.#tools.expander.json(output, scope);
    try {
      const result: Output = JSON.parse(text);
      this.#tools.trace.add({ stage, kind: "output", output: this.#tools.trace.masker.fields(result) });
      return { result, stage };
    } catch {
      return this.#giveUp(stage, `The ${stage} is broken by a template that inserts a whole object or list.`);
    }
  }

  #matches({ string, pattern, expr }: Expression, scope: Scope): boolean {
    const { stage } = scope;
    const { expander, trace } = this.#tools;
    if (expr !== undefined) {
      const subject = expander.text(`@{expr ${expr}}`, scope);
      const matched = Number(subject) !== 0;
      trace.add({ stage, kind: "expression", subject, matched });
      if (matched) return true;
    }
    if (pattern === undefined) return false;
    const subject = expander.text(string ?? expr ?? "", scope);
    const compiled = compilePattern(pattern);
    if (compiled.kind === "invalid") this.#fail(stage, `${pattern} never matches: ${compiled.reason}.`);
    if (compiled.kind === "pcre-only") this.#fail(stage, `${pattern} needs PCRE, so it cannot be simulated.`);
    const matched = compiled.kind === "regexp" && compiled.regexp.test(subject);
    trace.add({ stage, kind: "expression", subject, pattern, matched });
    return matched;
  }

  #expressions(expressions: DataMap["expressions"], scope: Scope): Answer | undefined {
    for (const expression of [expressions ?? []].flat()) {
      const output = this.#matches(expression, scope) ? expression.output : expression["nomatch-output"];
      if (output) return this.#output(output, scope);
    }
    return undefined;
  }

  async #webhooks(webhooks: DataMap["webhooks"]): Promise<Answer | undefined> {
    const scope: Scope = { ...this.#call, stage: "webhook request" };
    for (const [index, webhook] of [webhooks ?? []].flat().entries()) {
      const reason = whySkipped(webhook, scope.data.args);
      if (reason) {
        const message = `Webhook ${index + 1} is skipped: ${reason}.`;
        this.#tools.trace.add({ stage: scope.stage, kind: "skipped", message });
        continue;
      }
      const outcome = await callWebhook(webhook, scope, this.#tools);
      if ("reply" in outcome) return this.#reply(webhook, outcome.reply);
      this.#fail(scope.stage, outcome.failure);
      break;
    }
    return undefined;
  }

  #reply({ foreach, expressions, output }: Webhook, reply: Record<string, unknown>): Answer | undefined {
    const { data: input, parameters } = this.#call;
    // Where the reply has a field of the same name, the reply wins.
    const added = { prompt_vars: input.prompt_vars, global_data: input.global_data, input };
    const data: Record<string, unknown> = { ...reply, ...added, ...reply };
    if (foreach) this.#foreach(foreach, { stage: "webhook foreach", data, parameters });
    return (
      this.#expressions(expressions, { stage: "webhook expressions", data, parameters }) ??
      (output && this.#output(output, { stage: "webhook output", data, parameters }))
    );
  }

  #foreach({ input_key, output_key, append, max }: NonNullable<Webhook["foreach"]>, scope: Scope): void {
    const { stage, data } = scope;
    const { expander, trace } = this.#tools;
    const list = valueAt(data, input_key);
    if (!Array.isArray(list)) {
      return trace.add({ stage, kind: "skipped", message: `The reply has no list at ${input_key}.` });
    }
    const items = Number(max) > 0 ? list.slice(0, Number(max)) : list;
    const itemScope: Scope = { ...scope, data: { this: undefined, ...data } };
    let text = "";
    for (const item of items) {
      itemScope.data.this = item;
      text += expander.text(append, itemScope);
    }
    data[output_key] ??= text;
    trace.add({ stage, kind: "foreach", items: items.length, key: output_key, text });
  }
}
