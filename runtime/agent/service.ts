import type { Server } from "node:http";
import { CallingBuilder } from "../../generated/calling/builder.ts";
import type { CallingDocument, CallingStep, SwaigRequest } from "../../generated/calling/types.ts";
import { CallingVerbMethods } from "../../generated/calling/verbs.ts";
import type { FunctionResult } from "../result/function-result.ts";
import { announce, KIND } from "../serve/discovery.ts";
import type { Kind } from "../serve/discovery.ts";
import type { HttpRequest, HttpResult } from "../serve/http.ts";
import { configuredBase, formatBase } from "../serve/public-url.ts";
import { TOKEN_PARAMETER } from "../serve/query.ts";
import type { Visit } from "../serve/router.ts";
import { Runner } from "../serve/runner.ts";
import { normaliseRoute, parseBaseUrl, serviceSettings } from "../serve/settings.ts";
import type { ServiceOptions } from "../serve/settings.ts";
import { fetchThrough, fromWebRequest } from "../serve/web.ts";
import type { WebHandler } from "../serve/web.ts";
import { own } from "../support/objects.ts";
import { ToolFailure } from "../tools/failure.ts";
import type { ArgumentsOf, ToolParameters } from "../tools/parameters.ts";
import { runTool } from "../tools/run-tool.ts";
import { ToolDefinition } from "../tools/tool-definition.ts";
import type { ToolHandler, ToolOptions } from "../tools/tool-definition.ts";
import { guarded } from "./callback-guard.ts";
import { checkDocument, snapshot, uncheckedStep } from "./check.ts";
import type { Config, SwmlDocument } from "./config.ts";
import { Core } from "./core.ts";
import type { DynamicConfigCallback } from "./core.ts";
import { Draft } from "./draft.ts";
import { answerDocument } from "./endpoints/document.ts";
import { answerToolCall } from "./endpoints/swaig.ts";
import type { Dispatch } from "./endpoints/swaig.ts";
import { checkDeployable, prepare } from "./start.ts";
import { callbackUrl } from "./template.ts";
import { isDefinition, toRegistered, withTools } from "./toolbox.ts";
import type { RegisteredTool } from "./toolbox.ts";
import { checkedStep } from "./verbs.ts";
import type { SwaigFunction } from "./wire.ts";

// A view inherits from its service, which rules out #private fields; symbols collide with no subclass's names.
export const CORE: unique symbol = Symbol("core");
export const DRAFT: unique symbol = Symbol("draft");
export const BUILD: unique symbol = Symbol("build");
export const CHANGE: unique symbol = Symbol("change");
const RUNNER: unique symbol = Symbol("runner");

/** The view that each tool call was made on, since `onFunctionCall` runs on the service itself. */
const viewsOfCalls = new WeakMap<object, Draft>();

/** Serves a SWML document, and hosts tools. */
export class Service extends CallingVerbMethods {
  readonly [CORE]: Core;
  [DRAFT]: Draft;
  private readonly [RUNNER]: Runner;

  constructor(options: ServiceOptions = {}) {
    super();
    const settings = serviceSettings(options.name ?? this[KIND], options);
    this[DRAFT] = new Draft((draft) => this[BUILD](draft));
    const core = (this[CORE] = new Core(settings, this[DRAFT]));
    this[RUNNER] = new Runner(this, settings, () => [settings]);
    const document = (visit: Visit): Promise<HttpResult> => answerDocument(core, visit);
    const dispatch: Dispatch = (draft, name, args, raw) => {
      if (draft.base) viewsOfCalls.set(raw, draft);
      return this.onFunctionCall(name, args as Record<string, unknown>, raw);
    };
    core.router.add("", { GET: document, POST: document });
    core.router.add("/debug", { GET: document, POST: document });
    core.router.add("/swaig", { GET: document, POST: (visit) => answerToolCall(core, visit, dispatch) });
    announce(this);
  }

  get [KIND](): Kind {
    return "service";
  }

  protected [BUILD]({ config }: Draft): SwmlDocument {
    return config.document;
  }

  protected [CHANGE](changes: Partial<Config>): this {
    this[DRAFT].change(changes);
    return this;
  }

  getName(): string {
    return this[CORE].settings.name;
  }

  getRoute(): string {
    return this[CORE].settings.route || "/";
  }

  getHost(): string {
    return this[CORE].settings.host;
  }

  getPort(): number {
    return this[CORE].settings.port;
  }

  getAuthUser(): string {
    return this[CORE].settings.user;
  }

  getAuthPassword(): string {
    return this[CORE].settings.password;
  }

  /** For tools that make signed requests to the service. */
  getSigningKey(): string | undefined {
    return this[CORE].settings.signingKey;
  }

  /** `SWML_PROXY_URL_BASE`, which is then the address that such requests are signed for. */
  getProxyUrlBase(): string | undefined {
    const { proxy } = this[CORE].settings;
    return proxy && formatBase(proxy);
  }

  protected addStep(step: CallingStep): this {
    return this[CHANGE](withSteps(this[DRAFT].config, "main", [checkedStep("This verb", step)]));
  }

  /** Adds a verb, or a form of one, that the schema does not know yet. Nothing checks it. */
  addUncheckedVerb(verb: string, config: unknown): this {
    return this[CHANGE](withSteps(this[DRAFT].config, "main", [uncheckedStep(verb, config)]));
  }

  /** Adds steps to a section, which `execute` and `transfer` can name. */
  section(name: string, fill: Parameters<CallingBuilder["section"]>[1]): this {
    if (name === "main") throw new Error("Add to the main section with the verb methods");
    const { main } = new CallingBuilder().section("main", fill).build().sections;
    return this[CHANGE](
      withSteps(
        this[DRAFT].config,
        name,
        main.map((step) => checkedStep(`Section ${name}`, step)),
      ),
    );
  }

  /** Replaces the whole document, with a calling or a messaging one. */
  setDocument(document: SwmlDocument): this {
    const copy = snapshot(document);
    checkDocument("setDocument", copy);
    return this[CHANGE]({ document: copy });
  }

  /** A stand-in to write into a verb's `web_hook_url`. Each call's document gets the real URL and token. */
  getSwaigUrl(): string {
    return callbackUrl("/swaig");
  }

  defineTool<const Parameters extends ToolParameters>(
    name: string,
    description: string,
    parameters: Parameters,
    handler: ToolHandler<ArgumentsOf<Parameters>>,
  ): this;
  defineTool<const Parameters extends ToolParameters>(tool: ToolOptions<Parameters>): this;
  defineTool(tool: ToolDefinition): this;
  defineTool(
    tool: string | ToolOptions | ToolDefinition,
    description = "",
    parameters: ToolParameters = {},
    handler?: ToolHandler<never>,
  ): this {
    if (typeof tool === "string")
      return this.defineTools([
        new ToolDefinition(tool, description, parameters, handler as ToolHandler<unknown>),
      ]);
    return this.defineTools([isDefinition(tool) ? tool : new ToolDefinition(tool)]);
  }

  defineTools(tools: readonly (ToolDefinition | SwaigFunction)[]): this {
    const { config, base } = this[DRAFT];
    return this[CHANGE]({
      tools: withTools(
        config.tools,
        tools.map((tool) => toRegistered(tool)),
        base?.config.tools,
      ),
    });
  }

  /** Adds a tool that runs elsewhere: a DataMap, or a function with its own `web_hook_url`. */
  registerSwaigFunction(tool: SwaigFunction | { toSwaigFunction(): SwaigFunction }): this {
    return this.defineTools([
      "toSwaigFunction" in tool && !isDefinition(tool) ? tool.toSwaigFunction() : tool,
    ]);
  }

  /** Skills that set up asynchronously appear after `ready()`. */
  getTools(): RegisteredTool[] {
    return [...this[DRAFT].config.tools.values()];
  }

  /** Every tool call passes through here once its token is checked. Override it to wrap them all. */
  onFunctionCall(
    name: string,
    args: Record<string, unknown>,
    raw: Partial<SwaigRequest> = {},
  ): Promise<FunctionResult> {
    const tool = (viewsOfCalls.get(raw) ?? this[DRAFT]).config.tools.get(name)?.definition;
    return tool
      ? runTool(tool, args, raw, this[CORE].settings)
      : Promise.resolve(new ToolFailure("unknown-tool"));
  }

  /** Adds to the query of every callback URL. The token covers it, so it comes back unaltered. */
  addSwaigQueryParams(params: Record<string, string>): this {
    if (TOKEN_PARAMETER in params) throw new Error(`The query parameter ${TOKEN_PARAMETER} is reserved`);
    const given = Object.entries(params).filter(([, value]) => value !== undefined);
    return this[CHANGE]({ query: { ...this[DRAFT].config.query, ...Object.fromEntries(given) } });
  }

  clearSwaigQueryParams(): this {
    return this[CHANGE]({ query: {} });
  }

  /** Configures a private view for each request: the document fetch, then each callback of that call. */
  setDynamicConfigCallback(callback: DynamicConfigCallback<this>): this {
    if (this[DRAFT].base) throw new Error("A dynamic callback cannot set the dynamic callback");
    this[DRAFT].provisional = true;
    const configure = guarded(callback, this[DRAFT]);
    this[CORE].configure = (query, body, headers, draft) => {
      const view = Object.create(this) as this;
      view[DRAFT] = draft;
      return configure(query, body, headers, view);
    };
    return this[CHANGE]({});
  }

  /** The document as one call would get it, without the dynamic callback. Its token works only for `callId`. */
  renderSwml(baseUrl?: string, callId?: string): CallingDocument {
    return JSON.parse(this.renderSwmlJson(baseUrl, callId)) as CallingDocument;
  }

  renderSwmlJson(baseUrl?: string, callId = ""): string {
    const core = this[CORE];
    const base = baseUrl ? parseBaseUrl(baseUrl, "baseUrl") : configuredBase(core.settings);
    return core.render(this[DRAFT], base, callId).toString();
  }

  /** Whether the request bears a valid signature. Without a signing key, none does. */
  validateWebhook(request: Request, rawBody: string | Buffer): boolean {
    return this[CORE].router.hasValidSignature(fromWebRequest(request), rawBody);
  }

  /** Serves `{route}{path}` with a handler of your own, behind basic auth and the body limit. */
  mount(path: string, handler: WebHandler): this {
    if (this[DRAFT].base)
      throw new Error("A dynamic callback cannot mount a handler, as all calls would share it");
    this[CORE].router.add(normaliseRoute(path), handler);
    return this;
  }

  /** The one path that every request takes. `fetch`, the server and the serverless handlers adapt to it. */
  handleRequest(request: HttpRequest): Promise<HttpResult> {
    return this[CORE].router.handle(request);
  }

  /** Bound, so that it can be handed to any host of Web handlers. */
  readonly fetch = (request: Request): Promise<Response> => fetchThrough(this, request);

  /** Waits for the skills, and throws if the configuration is invalid. `serve()` begins with it. */
  ready(): Promise<void> {
    return prepare(this[CORE]);
  }

  checkDeployable(): void {
    checkDeployable(this[CORE]);
  }

  /** The Node server, which listens only after `serve()`. */
  getApp(): Server {
    return this[RUNNER].server;
  }

  /** Resolves once it listens. */
  serve(): Promise<void> {
    return this[RUNNER].serve();
  }

  /** `serve()`, except that under CGI it answers the one request. */
  run(): Promise<void> {
    return this[RUNNER].run();
  }

  /** Stops listening, and resolves when the requests under way are answered. */
  stop(): Promise<void> {
    return this[RUNNER].stop();
  }
}

function withSteps({ document }: Config, name: string, steps: CallingStep[]): Pick<Config, "document"> {
  const { sections } = document as CallingDocument;
  return {
    document: { ...document, sections: { ...sections, [name]: [...(own(sections, name) ?? []), ...steps] } },
  };
}
