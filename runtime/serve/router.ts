import { isObject } from "../support/objects.ts";
import { basicAuthCheck } from "./basic-auth.ts";
import { errorResult, headerOf, HttpError, jsonResult, pathOf, readWithin, UNAUTHORISED } from "./http.ts";
import type { HttpRequest, HttpResult } from "./http.ts";
import { formatBase, requestBase, urlCredentials } from "./public-url.ts";
import { parseQuery } from "./query.ts";
import type { Query } from "./query.ts";
import type { Settings } from "./settings.ts";
import { isSigned, verifySignature } from "./signature.ts";
import { answerWith } from "./web.ts";
import type { WebHandler } from "./web.ts";

/** An authenticated request, read and parsed. */
export interface Visit {
  request: HttpRequest;
  query: Query;
  token: string | undefined;
  text: string;
  body: Record<string, unknown>;
  /** There is a signing key, and the request has no signature. A wrong one never gets this far. */
  lacksSignature: boolean;
}

export type Answer = (visit: Visit) => HttpResult | Promise<HttpResult>;
export type Endpoint = { GET?: Answer; POST?: Answer };

const JSON_TYPE = /^application\/(?:[\w.-]+\+)?json\s*(?:;|$)/i;

export function parseBody(request: HttpRequest, text: string): Record<string, unknown> {
  if (text === "") return {};
  const type = headerOf(request, "content-type");
  if (type && !JSON_TYPE.test(type)) throw new HttpError(415, "The content type must be application/json");
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw new HttpError(400, "The body is not valid JSON");
  }
  if (!isObject(body)) throw new HttpError(400, "The body must be a JSON object");
  return body;
}

/** Finds a request's endpoint under one route, and admits it: credentials, size, signature, syntax. */
export class Router {
  readonly isAuthorised: (header: string | undefined) => boolean;
  readonly #settings: Settings;
  readonly #isReady: () => Promise<boolean>;
  readonly #endpoints = new Map<string, Endpoint | WebHandler>();

  constructor(settings: Settings, isReady: () => Promise<boolean>) {
    this.#settings = settings;
    this.#isReady = isReady;
    this.isAuthorised = basicAuthCheck(settings.user, settings.password);
  }

  add(path: string, endpoint: Endpoint | WebHandler): void {
    if (this.#endpoints.has(path))
      throw new Error(`The path ${this.#settings.route + path || "/"} is already served`);
    this.#endpoints.set(path, endpoint);
  }

  async handle(request: HttpRequest): Promise<HttpResult> {
    const { route, maxBodyBytes, log } = this.#settings;
    const path = pathOf(request);
    try {
      const endpoint = path.startsWith(route) ? this.#endpoints.get(path.slice(route.length)) : undefined;
      if (!endpoint) return await this.#probe(path);
      if (!this.isAuthorised(headerOf(request, "authorization"))) {
        log("debug", "unauthorised", { path });
        return UNAUTHORISED;
      }
      const bytes = await readWithin(request, maxBodyBytes);
      if (typeof endpoint === "function") {
        const url = formatBase(requestBase(this.#settings, request, true)) + request.target;
        return await answerWith(endpoint, request, url, bytes);
      }
      const answer =
        request.method === "POST" || request.method === "GET" ? endpoint[request.method] : undefined;
      if (!answer)
        throw new HttpError(405, "Method not allowed", { allow: Object.keys(endpoint).join(", ") });
      return await answer(this.#visit(request, bytes));
    } catch (error) {
      return errorResult(error, log, path);
    }
  }

  /** Checks against the URL as calls sign it, then as messages do, with its credentials. */
  hasValidSignature(request: HttpRequest, body: string | Buffer): boolean {
    const { signingKey, trustProxy, user, password, log } = this.#settings;
    if (signingKey === undefined) return false;
    const base = requestBase(this.#settings, request, trustProxy);
    // A URL configured without a path is requested as `/`, but signed as it was typed.
    const targets = /^\/(\?|$)/.test(request.target)
      ? [request.target, request.target.slice(1)]
      : [request.target];
    const signs = (url: string): boolean =>
      verifySignature(signingKey, url, body, (name) => headerOf(request, name));
    const valid = ["", urlCredentials(user, password)].some((credentials) =>
      targets.some((target) => signs(formatBase(base, credentials) + target)),
    );
    if (!valid) {
      const hint =
        "If SignalWire calls another URL, set SWML_PROXY_URL_BASE or trustProxyForSignature; else check the signing key";
      log("warn", "signature_refused", { checked_url: formatBase(base) + request.target, hint });
    }
    return valid;
  }

  #visit(request: HttpRequest, bytes: Buffer): Visit {
    const hasKey = this.#settings.signingKey !== undefined;
    const signed = hasKey && isSigned((name) => headerOf(request, name));
    if (signed && !this.hasValidSignature(request, bytes))
      throw new HttpError(403, "The signature is not valid");
    const text = bytes.toString();
    const { query, token } = parseQuery(request.target);
    return { request, query, token, text, body: parseBody(request, text), lacksSignature: hasKey && !signed };
  }

  async #probe(path: string): Promise<HttpResult> {
    if (path === "/health") return jsonResult({ status: "healthy", agent: this.#settings.name });
    if (path === "/ready") return readiness(await this.#isReady());
    throw new HttpError(404, "Not found");
  }
}

export function readiness(ready: boolean): HttpResult {
  return ready ? jsonResult({ status: "ready" }) : jsonResult({ status: "not ready" }, 503);
}
