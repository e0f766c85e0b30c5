import type { WebhookFetch } from "../datamap/simulate.ts";
import { nodeCrypto } from "../serve/crypto.ts";
import { isUnder } from "../serve/http.ts";
import { TOKEN_PARAMETER } from "../serve/query.ts";
import { messageOf } from "../support/errors.ts";
import type { CallOptions, Exchange, Stub } from "./options.ts";
import { lowerCased, type Site } from "./site.ts";
import { inTime, sendByFetch, type Message, type Reply } from "./transport.ts";

const MAX_QUOTED_CHARACTERS = 300;

/** A URL without its credentials and query, which hold secrets. */
export function publicPart(address: string | URL): string {
  const url = URL.canParse(String(address)) ? new URL(address) : undefined;
  return url ? url.origin + url.pathname : String(address).replace(/\?.*|(?<=\/\/).*@/gs, "");
}

export function quoted(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > MAX_QUOTED_CHARACTERS ? `${line.slice(0, MAX_QUOTED_CHARACTERS)}…` : line;
}

/** A reply whose status is not 2xx. */
export class StatusError extends Error {
  readonly status: number;

  constructor({ method, url }: Exchange, { status, text }: Reply) {
    const advice = status === 401 ? " Check the user and password in the URL." : "";
    super(`${method} ${url} answered with status ${status}: ${quoted(text) || "no body"}${advice}`);
    this.status = status;
  }
}

function basicAuth({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  // Unlike decodeURIComponent, this keeps a stray "%".
  const credentials = process.getBuiltinModule("node:querystring").unescape(`${username}:${password}`);
  return { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` };
}

async function stubbed(stub: Stub, request: Request): Promise<Response> {
  const reply: unknown = typeof stub === "function" ? await stub(request) : stub;
  return reply instanceof Response ? reply.clone() : Response.json(reply);
}

/** Carries one call's requests: the agent's own to the agent, and the others to a stub or to `fetch`. */
export class Network {
  readonly site: Site | undefined;
  readonly timeoutMs: number;
  readonly #options: CallOptions;
  readonly #stubs: Map<string, Stub>;
  /** Public addresses of the agent, and the paths below its route that they stand for. */
  readonly #aliases = new Map<string, string>();

  constructor(options: CallOptions, site?: Site) {
    this.site = site;
    this.timeoutMs = options.timeoutMs ?? 30_000;
    this.#options = options;
    this.#stubs = new Map(Object.entries(options.stubs ?? {}));
  }

  stub(prefix: string, reply: Stub): void {
    this.#stubs.set(prefix, reply);
  }

  /** Answers a request that is not for the agent. The longest matching stub wins. */
  readonly fetch: WebhookFetch = (request) => {
    const matching = [...this.#stubs].filter(([prefix]) => request.url.startsWith(prefix));
    const [best] = matching.sort(([a], [b]) => b.length - a.length);
    if (best) return stubbed(best[1], request);
    if (this.#options.fetch) return this.#options.fetch(request);
    const known = this.#stubs.size > 0 ? ` (there are stubs for ${[...this.#stubs.keys()].join(", ")})` : "";
    throw new Error(`no stub matches${known}; add one, or pass the fetch option to use the network`);
  };

  /**
   * Behind a proxy, a document names the agent by its public address, which may be in production.
   * Requests for that go to the agent under test instead.
   */
  adopt(address: unknown, path: string): void {
    if (!this.site || typeof address !== "string" || !URL.canParse(address)) return;
    const [url, home] = [new URL(address), this.site.url];
    const hasItsCredentials =
      home.password !== "" && basicAuth(url).authorization === basicAuth(home).authorization;
    const leadsHome = this.site.send
      ? url.searchParams.has(TOKEN_PARAMETER)
      : hasItsCredentials && url.pathname.replace(/\/$/, "").endsWith(path);
    if (leadsHome && !this.#homeUrl(url)) this.#aliases.set(publicPart(url), path);
  }

  isLocal(address: string): boolean {
    return URL.canParse(address) && this.#homeUrl(new URL(address)) !== undefined;
  }

  #homeUrl(url: URL): URL | undefined {
    if (!this.site) return undefined;
    const home = this.site.url;
    const route = home.pathname.replace(/\/$/, "");
    const alias = this.#aliases.get(publicPart(url));
    if (alias !== undefined) return new URL(route + alias + url.search, home);
    return url.origin === home.origin && isUnder(url.pathname, route) ? url : undefined;
  }

  /** Resolves to a 2xx reply, or rejects with the reason. */
  async request(address: string, payload: unknown, { method = "POST", signed = false } = {}): Promise<Reply> {
    if (!/^https?:/i.test(address) || !URL.canParse(address)) {
      throw new Error(`"${publicPart(address)}" is not an http or https URL.`);
    }
    const home = this.#homeUrl(new URL(address));
    const url = home ?? new URL(address);
    const exchange: Exchange = { method, url: publicPart(url), payload };
    const message: Message = {
      method,
      url: new URL(exchange.url + url.search),
      headers: { "content-type": "application/json", "user-agent": "swmlkit-test", ...basicAuth(url) },
      body: payload === undefined ? "" : JSON.stringify(payload),
    };
    const reply = await (
      home ? this.#sendHome(message, signed) : sendByFetch(this.fetch, this.timeoutMs)(message)
    )
      .then((answer) => ((exchange.status = answer.status), answer))
      .catch((cause: unknown) => {
        throw new Error(`${method} ${exchange.url} failed: ${messageOf(cause)}.`, { cause });
      })
      .finally(() => this.#options.onExchange?.(exchange));
    if (reply.status < 200 || reply.status > 299) throw new StatusError(exchange, reply);
    return reply;
  }

  #sendHome(message: Message, signed: boolean): Promise<Reply> {
    const { headers, url, body } = message;
    const key = this.#options.signingKey ?? this.site?.signingKey;
    if (signed && key) {
      const hmac = nodeCrypto().createHmac("sha1", key);
      headers["x-signalwire-signature"] = hmac.update(url.href + body).digest("hex");
    }
    for (const [name, value] of Object.entries(lowerCased(this.#options.headers))) {
      if (!this.site?.shownHeaders?.includes(name)) headers[name] = value;
    }
    const { timeoutMs } = this;
    if (!this.site?.send) return sendByFetch(this.#options.fetch ?? fetch, timeoutMs)(message);
    return inTime(this.site.send(message), timeoutMs, `it timed out after ${timeoutMs} ms`);
  }
}
