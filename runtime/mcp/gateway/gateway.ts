import manifest from "../../../package.json" with { type: "json" };
import { basicAuthCheck } from "../../serve/basic-auth.ts";
import { equalsSecret } from "../../serve/crypto.ts";
import { headerOf, HttpError, jsonResult, pathOf } from "../../serve/http.ts";
import type { HttpRequest, HttpResult, RequestHandler } from "../../serve/http.ts";
import type { Log } from "../../serve/log.ts";
import { mapValues } from "../../support/objects.ts";
import { McpError } from "../connection.ts";
import { resultText } from "../tools.ts";
import { Children } from "./children.ts";
import type { GatewayConfig, ServiceConfig } from "./config.ts";
import { rateLimiter, type RateLimiter } from "./rate-limit.ts";
import { Sessions } from "./sessions.ts";
import { readToolCall } from "./tool-call.ts";

interface Route {
  method: string;
  path: RegExp;
  limit: keyof GatewayConfig["rates"];
  answer(name: string, request: HttpRequest): unknown;
}

/** The gateway's HTTP API: MCP servers on stdio, each started once for each phone call that uses it. */
export class Gateway implements RequestHandler {
  readonly #config: GatewayConfig;
  readonly #log: Log;
  readonly #children: Children;
  readonly #sessions: Sessions;
  readonly #limiters: Record<string, RateLimiter>;
  readonly #hasPassword: ((header: string) => boolean) | undefined;

  readonly #routes: Route[] = [
    {
      method: "POST",
      path: /^\/services\/([^/]+)\/call$/,
      limit: "call",
      answer: (name, request) => this.#call(name, request),
    },
    {
      method: "GET",
      path: /^\/services\/([^/]+)\/tools$/,
      limit: "tools",
      answer: (name) => this.#tools(name),
    },
    { method: "GET", path: /^\/services$/, limit: "other", answer: () => this.#services() },
    { method: "GET", path: /^\/sessions$/, limit: "other", answer: () => this.#sessions.describe() },
    {
      method: "DELETE",
      path: /^\/sessions\/([^/]+)$/,
      limit: "delete",
      answer: (id) => this.#endSession(id),
    },
  ];

  constructor(config: GatewayConfig, log: Log) {
    const { user, password } = config.server;
    this.#config = config;
    this.#log = log;
    this.#children = new Children(config.session.requestSeconds * 1000);
    this.#sessions = new Sessions(config.session, this.#children, log);
    this.#limiters = mapValues(config.rates, rateLimiter);
    this.#hasPassword = password ? basicAuthCheck(user, password) : undefined;
    for (const service of config.services.values()) this.#children.warm(service);
  }

  async handleRequest(request: HttpRequest): Promise<HttpResult> {
    try {
      return jsonResult(await this.#answer(request));
    } catch (error) {
      if (error instanceof HttpError)
        return jsonResult({ error: error.message }, error.status, error.headers);
      this.#log("error", "request_failed", { error });
      return jsonResult({ error: "The gateway failed." }, 500);
    }
  }

  /** Ends every server process. */
  close(): Promise<void> {
    return this.#children.close();
  }

  #isAuthorised(header = ""): boolean {
    const { token } = this.#config.server;
    if (token && /^bearer /i.test(header)) return equalsSecret(header.slice(7).trim(), token);
    return this.#hasPassword?.(header) ?? false;
  }

  #answer(request: HttpRequest): unknown {
    const path = pathOf(request);
    if (path === "/health") return { status: "healthy", timestamp: new Date(), version: manifest.version };
    // Before the rate limits, so that strangers cannot use them up.
    if (!this.#isAuthorised(headerOf(request, "authorization"))) {
      const challenge = `${this.#hasPassword ? "Basic" : "Bearer"} realm="mcp-gateway"`;
      throw new HttpError(401, "The gateway's token, or its user and password, is missing or wrong.", {
        "www-authenticate": challenge,
      });
    }
    const route = this.#routes.find((candidate) => candidate.path.test(path));
    if (!route) throw new HttpError(404, "There is no such route.");
    if (route.method !== request.method)
      throw new HttpError(405, `Use ${route.method}.`, { allow: route.method });
    const wait = this.#limiters[route.limit]?.();
    if (wait) throw new HttpError(429, "The service is too busy right now.", { "retry-after": String(wait) });
    return route.answer(route.path.exec(path)?.[1] ?? "", request);
  }

  #services(): unknown {
    const rows = [...this.#config.services].map(([name, { description, writtenCommand }]) => [
      name,
      { description, enabled: true, command: writtenCommand },
    ]);
    return Object.fromEntries(rows);
  }

  /** Errors are worded for a caller to hear. Their causes go to the log. */
  async #using<Result>(name: string, use: (service: ServiceConfig) => Promise<Result>): Promise<Result> {
    const service = this.#config.services.get(name);
    if (!service) throw new HttpError(404, "There is no such service.");
    try {
      return await use(service);
    } catch (error) {
      if (!(error instanceof McpError)) throw error;
      this.#log("warn", "service_failed", { service: name, cause: error.message });
      if (error.reason === "refused") throw new HttpError(400, error.message);
      if (error.reason === "timeout") throw new HttpError(504, `The ${name} service did not answer in time.`);
      throw new HttpError(502, `The ${name} service stopped before it could answer.`);
    }
  }

  async #tools(name: string): Promise<unknown> {
    return { service: name, tools: await this.#using(name, (service) => this.#children.toolsOf(service)) };
  }

  async #call(name: string, request: HttpRequest): Promise<unknown> {
    const call = await readToolCall(request);
    const outcome = await this.#using(name, (service) => this.#sessions.call(service, call));
    const result = outcome.content.some(({ type }) => type === "text") ? resultText(outcome) : outcome;
    return {
      session_id: call.sessionId,
      service: name,
      tool: call.tool,
      result,
      is_error: outcome.isError ?? false,
    };
  }

  async #endSession(id: string): Promise<unknown> {
    if (!(await this.#sessions.end(id))) throw new HttpError(404, "There is no such session.");
    return { message: `Session ${id} has ended.` };
  }
}
