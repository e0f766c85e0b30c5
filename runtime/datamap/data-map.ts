import type * as Swml from "../../generated/calling/types.ts";
import { documentAround, listProblems } from "../result/check-action.ts";
import { messageOf } from "../support/errors.ts";
import { given } from "../support/given.ts";
import { DATA_MAP_RULES } from "../validate/rules/data-map/index.ts";
import { findingsOf } from "../validate/validate.ts";
import { expressionOf, outputOf, type Answer, type ReplyExpression } from "./answer.ts";
import {
  SECOND_WEBHOOK,
  type AlwaysRequests,
  type CallScope,
  type Declares,
  type Iterates,
  type Method,
  type ReplyScope,
  type TypedForeach,
} from "./chain.ts";
import type { Checked, ItemAt, StringsIn } from "./checked-text.ts";
import { parameterSchema, type Choices, type ParameterType } from "./parameter.ts";
import { rewriteData } from "./rewrite.ts";
import {
  renderWebhook,
  type Repeat,
  type WebhookDraft,
  type WebhookOptions,
  type WireForeach,
} from "./webhook-draft.ts";

export type { ReplyExpression } from "./answer.ts";
export type { WebhookOptions } from "./webhook-draft.ts";

/** The fields of a SWAIG function that no other method of a DataMap sets. */
export type FunctionFields = Omit<
  Swml.SWAIGFunction,
  "function" | "description" | "purpose" | "parameters" | "argument" | "data_map" | `web_hook_${string}`
>;

export type DataMapFunction = Swml.SWAIGFunction & { description: string; data_map: Swml.DataMap };

/** What is only a warning in a document that we did not write is an error here. */
function checked(tool: DataMapFunction): DataMapFunction {
  if (Object.keys(tool.data_map).length === 0) {
    throw new TypeError(
      "It has nothing to answer with. Give it a webhook(), an expression() or an output().",
    );
  }
  const problems = findingsOf(documentAround(tool), { dialect: "calling" }, DATA_MAP_RULES).filter(
    ({ rule, severity }) => severity === "error" || !rule.startsWith("schema/"),
  );
  if (problems.length > 0) throw new TypeError(listProblems(problems, /^.*?\/functions\/0\/?/));
  return tool;
}

/**
 * A tool that the platform runs by itself. Everywhere, `${args.x}` is an argument and `${response.x}` a field
 * of the API's reply. Give `Reply`, from `swml types`, to have the compiler check the reply's paths.
 */
export class DataMap<Reply = unknown> {
  readonly name: string;
  #description: string;
  #fields: FunctionFields = {};
  readonly #parameters = new Map<string, { schema: Swml.SchemaType; required: boolean }>();
  readonly #expressions: Swml.Expression[] = [];
  readonly #webhooks: WebhookDraft[] = [];
  readonly #errorKeys: string[] = [];
  #fallback: Swml.Output | undefined;

  constructor(functionName: string) {
    this.name = functionName;
    this.#description = functionName;
  }

  #error(message: string): TypeError {
    return new TypeError(`DataMap "${this.name}": ${message}`);
  }

  #webhookFor(method: string): WebhookDraft {
    const webhook = this.#webhooks.at(-1);
    if (!webhook) throw this.#error(`${method}() belongs to a webhook. Call webhook() first.`);
    return webhook;
  }

  /** Tells the model when to use the tool. */
  description(text: string): this {
    this.#description = text;
    return this;
  }

  /** The same as `description`. */
  purpose(text: string): this {
    return this.description(text);
  }

  /** Sets other fields of the function, such as `fillers` and `meta_data`. */
  configure(fields: FunctionFields): this {
    this.#fields = { ...this.#fields, ...fields };
    return this;
  }

  parameter<Name extends string>(
    name: Name,
    type: ParameterType,
    description: string,
    required?: boolean,
    choices?: Choices | null,
  ): this & Declares<Name>;
  parameter<Name extends string>(
    name: Name,
    schema: Swml.SchemaType,
    required?: boolean,
  ): this & Declares<Name>;
  parameter(
    name: string,
    type: ParameterType | Swml.SchemaType,
    third?: string | boolean,
    required = false,
    choices?: Choices | null,
  ): this {
    if (this.#parameters.has(name)) throw this.#error(`There is already a parameter "${name}".`);
    const description = typeof third === "string" ? third : undefined;
    const schema = typeof type === "string" ? parameterSchema(type, description, choices ?? undefined) : type;
    this.#parameters.set(name, { schema, required: required || third === true });
    return this;
  }

  /** Answers without a request if `subject` matches. A pattern given as text ignores case. */
  expression<const Subject extends string, const Hit extends string, const Miss extends string = never>(
    subject: Checked<Subject, Subject, CallScope<this>>,
    pattern: string | RegExp,
    output: Checked<Answer<Hit>, Hit, CallScope<this>>,
    nomatchOutput?: Checked<Answer<Miss>, Miss, CallScope<this>> | null,
  ): this;
  expression(string: string, pattern: string | RegExp, output: Answer, nomatchOutput?: Answer | null): this {
    this.#expressions.push(
      expressionOf({ string, pattern, output, nomatchOutput: nomatchOutput ?? undefined }, "expressions"),
    );
    return this;
  }

  /** Calls an API. Arguments in the URL are encoded; headers are sent as written. */
  webhook<const Url extends string, const Options extends WebhookOptions = object>(
    method: Method<this>,
    url: Checked<Url, Url, CallScope<this>>,
    headers?: Readonly<Record<string, string>> | null,
    options?: Options,
  ): "requireArgs" extends keyof Options ? this : this & AlwaysRequests;
  webhook(
    verb: string,
    url: string,
    headers?: Readonly<Record<string, string>> | null,
    options?: WebhookOptions,
  ): this {
    const method = verb.toUpperCase();
    if (method !== "GET" && method !== "POST") {
      throw this.#error(
        `The platform sends only GET and POST. For ${method}, use defineTool() with a handler.`,
      );
    }
    if (this.#webhooks.some(({ requireArgs }) => !requireArgs)) throw this.#error(`${SECOND_WEBHOOK}.`);
    this.#webhooks.push({
      ...options,
      method,
      url,
      headers: headers ?? undefined,
      errorKeys: [],
      expressions: [],
    });
    return this;
  }

  /** The JSON body of a POST. */
  body<const Data extends Readonly<Record<string, unknown>>>(
    data: Checked<Data, StringsIn<Data>, CallScope<this>>,
  ): this;
  body(data: Readonly<Record<string, unknown>>): this {
    const webhook = this.#webhookFor("body");
    if (webhook.method === "GET") throw this.#error("A GET has no body. Use params(), or make it a POST.");
    webhook.body = { ...webhook.body, ...data };
    return this;
  }

  /** The query string. On a POST without `body()`, these are the body, as on the wire. */
  params<const Data extends Readonly<Record<string, unknown>>>(
    data: Checked<Data, StringsIn<Data>, CallScope<this>>,
  ): this;
  params(data: Readonly<Record<string, unknown>>): this {
    const webhook = this.#webhookFor("params");
    webhook.params = { ...webhook.params, ...data };
    return this;
  }

  /** Goes through a list in the reply: `{ array, limit }`, or the wire's own form. */
  foreach<const List extends string>(
    config: [ItemAt<Reply, List>] extends [never] ? `The reply has no list at ${List}` : Repeat<List>,
  ): this & Iterates<ItemAt<Reply, List>>;
  foreach<const List extends string, const Text extends string>(
    config: TypedForeach<List, Checked<Text, Text, ReplyScope<this & Iterates<ItemAt<Reply, List>>, Reply>>>,
  ): this;
  foreach(config: Repeat | WireForeach | string): this {
    if (typeof config !== "object" || !("array" in config || "input_key" in config)) {
      throw this.#error('foreach() takes { array: "${response.results}", limit }.');
    }
    if ("filter" in config)
      throw this.#error("The platform cannot filter a list. Ask the API to, in params().");
    this.#webhookFor("foreach").foreach = { ...config };
    return this;
  }

  /** Patterns to try on the reply, whose outputs win over the webhook's. */
  webhookExpressions(expressions: readonly ReplyExpression[]): this {
    if (expressions.some((expression) => "webhook" in expression)) {
      throw this.#error(
        "An expression cannot choose a webhook. Define a DataMap for each API, or give each webhook requireArgs.",
      );
    }
    const webhook = this.#webhookFor("webhookExpressions");
    for (const expression of expressions)
      webhook.expressions.push(expressionOf(expression, "webhook expressions"));
    return this;
  }

  /** The answer when the webhook succeeds. Without a webhook, the same as `fallbackOutput`. */
  output<const Text extends string>(answer: Checked<Answer<Text>, Text, ReplyScope<this, Reply>>): this;
  output(answer: Answer): this {
    const webhook = this.#webhooks.at(-1);
    if (webhook) webhook.output = outputOf(answer);
    else this.#fallback = outputOf(answer);
    return this;
  }

  /** The answer when no expression matches and the webhook fails: no reply, a status outside 2xx, or an error key. */
  fallbackOutput<const Text extends string>(answer: Checked<Answer<Text>, Text, CallScope<this>>): this;
  fallbackOutput(answer: Answer): this {
    this.#fallback = outputOf(answer);
    return this;
  }

  /** Top-level fields whose presence, whatever their value, makes the last webhook's reply a failure. */
  errorKeys(keys: readonly string[]): this {
    (this.#webhooks.at(-1)?.errorKeys ?? this.#errorKeys).push(...[keys].flat());
    return this;
  }

  /** As `errorKeys`, for every webhook. */
  globalErrorKeys(keys: readonly string[]): this {
    this.#errorKeys.push(...[keys].flat());
    return this;
  }

  #parameterSchema(): Swml.FunctionParameters {
    const declared = [...this.#parameters];
    const properties = Object.fromEntries(declared.map(([name, { schema }]) => [name, schema]));
    const required = declared.filter(([, parameter]) => parameter.required).map(([name]) => name);
    return given({ type: "object", properties, required: required.length > 0 ? required : undefined });
  }

  #render(): DataMapFunction {
    const webhooks = this.#webhooks.map((draft) => renderWebhook(draft, this.#errorKeys));
    return {
      function: this.name,
      description: this.#description,
      parameters: this.#parameterSchema(),
      ...this.#fields,
      data_map: given<Swml.DataMap>({
        expressions: this.#expressions.length > 0 ? [...this.#expressions] : undefined,
        webhooks: webhooks.length > 0 ? webhooks : undefined,
        output: this.#fallback && rewriteData(this.#fallback, "fallback output"),
      }),
    };
  }

  /** The function as it stands in a document. Throws if any part of it could not work. */
  toSwaigFunction(): DataMapFunction {
    try {
      return checked(this.#render());
    } catch (error) {
      throw this.#error(messageOf(error));
    }
  }
}
