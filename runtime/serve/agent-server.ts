import type { Server } from "node:http";
import { AgentBase } from "../agent/agent-base.ts";
import { CORE } from "../agent/service.ts";
import type { Service } from "../agent/service.ts";
import { announce, KIND } from "./discovery.ts";
import type { Kind } from "./discovery.ts";
import {
  errorResult,
  headerOf,
  HttpError,
  isUnder,
  jsonResult,
  pathOf,
  readWithin,
  UNAUTHORISED,
  wholeBody,
} from "./http.ts";
import type { HttpRequest, HttpResult } from "./http.ts";
import { escapeUrlText, requestBase } from "./public-url.ts";
import { parseBody, readiness } from "./router.ts";
import { Runner } from "./runner.ts";
import { normaliseRoute, serverSettings } from "./settings.ts";
import type { ServerOptions, ServerSettings } from "./settings.ts";
import { sipUsernameOf } from "./sip.ts";
import { fetchThrough } from "./web.ts";

function routeOf(service: Service): string {
  return service[CORE].settings.route;
}

/** Several agents and services on one port, each under its own route and with its own credentials. */
export class AgentServer {
  readonly #settings: ServerSettings;
  readonly #runner: Runner;
  #services: Service[] = [];
  /** The longest route first, so that `/sales/eu` is found before `/sales`. */
  #byLength: Service[] = [];

  constructor(options: ServerOptions = {}) {
    this.#settings = serverSettings("server", options);
    this.#runner = new Runner(this, this.#settings, () =>
      this.#services.map((service) => service[CORE].settings),
    );
    announce(this);
  }

  get [KIND](): Kind {
    return "server";
  }

  /** `route` replaces the agent's own. */
  register(agent: Service, route: string = agent.getRoute()): this {
    const path = normaliseRoute(route);
    const clash = this.#services.find((other) => other === agent || routeOf(other) === path);
    if (clash) throw new Error(`${clash.getName()} is already registered at ${clash.getRoute()}`);
    agent[CORE].settings.route = path;
    return this.#setServices([...this.#services, agent]);
  }

  unregister(route: string): this {
    return this.#setServices(this.#services.filter((service) => service !== this.getAgent(route)));
  }

  getAgent(route: string): Service | undefined {
    return this.#services.find((service) => routeOf(service) === normaliseRoute(route));
  }

  getAgents(): Service[] {
    return [...this.#services];
  }

  async handleRequest(request: HttpRequest): Promise<HttpResult> {
    const path = pathOf(request);
    try {
      if (path === "/health") {
        return jsonResult({
          status: "ok",
          agents: this.#services.length,
          routes: this.#services.map((each) => each.getRoute()),
        });
      }
      if (path === "/ready")
        return readiness(
          (await Promise.all(this.#services.map((each) => each[CORE].isReady()))).every(Boolean),
        );
      const service = this.#byLength.find((each) => isUnder(path, routeOf(each)));
      if (path === `${service ? routeOf(service) : ""}/sip`) return await this.#routeSip(request, service);
      if (!service) throw new HttpError(404, "Not found");
      return await service.handleRequest(request);
    } catch (error) {
      return errorResult(error, this.#settings.log, path);
    }
  }

  readonly fetch = (request: Request): Promise<Response> => fetchThrough(this, request);

  async ready(): Promise<void> {
    await Promise.all(this.#services.map((service) => service.ready()));
  }

  checkDeployable(): void {
    for (const service of this.#services) service.checkDeployable();
  }

  getApp(): Server {
    return this.#runner.server;
  }

  serve(): Promise<void> {
    return this.#runner.serve();
  }

  run(): Promise<void> {
    return this.#runner.run();
  }

  stop(): Promise<void> {
    return this.#runner.stop();
  }

  #setServices(services: Service[]): this {
    this.#services = services;
    this.#byLength = services.toSorted((a, b) => routeOf(b).length - routeOf(a).length);
    return this;
  }

  /** The redirect is relative and holds no credentials, which belong to one agent each. */
  async #routeSip(request: HttpRequest, asked: Service | undefined): Promise<HttpResult> {
    const header = headerOf(request, "authorization");
    const admitting = (asked ? [asked] : this.#services).find((service) =>
      service[CORE].router.isAuthorised(header),
    );
    if (!admitting) return UNAUTHORISED;
    const bytes = await readWithin(request, admitting[CORE].settings.maxBodyBytes);
    const username = sipUsernameOf(parseBody(request, bytes.toString())) ?? "";
    const wanted = this.#services.find(
      (each) => each instanceof AgentBase && each.getSipUsernames().has(username),
    );
    if (wanted && wanted !== asked) {
      const query = request.target.includes("?") ? request.target.slice(request.target.indexOf("?")) : "";
      const path = requestBase(this.#settings, request, true).path + routeOf(wanted) || "/";
      return { status: 307, headers: { location: path + escapeUrlText(query) }, body: "" };
    }
    if (!asked) throw new HttpError(404, "No agent has that SIP username");
    return asked.handleRequest({ ...request, readBody: wholeBody(bytes) });
  }
}
