import { streamedBody } from "../serve/http.ts";
import { codeOf } from "./errors.ts";

/** An outside service failed. The message is ours alone, so it holds no URL, key or text of the reply. */
export class ServiceError extends Error {
  readonly kind: "timeout" | "unreachable" | "status" | "reply";
  readonly status: number | undefined;

  constructor(kind: ServiceError["kind"], message: string, status?: number) {
    super(message);
    this.kind = kind;
    this.status = status;
  }
}

export interface ServiceCall {
  /** Starts each message, such as "DataSphere". */
  service: string;
  url: URL;
  headers?: Record<string, string>;
  /** Sent as JSON, by POST. */
  body?: unknown;
  signal: AbortSignal;
}

const MAX_REPLY_BYTES = 16_000_000;

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

export function unexpectedReply(service: string): ServiceError {
  return new ServiceError("reply", `${service} sent a reply in an unexpected form.`);
}

/** Parses a URL from a user's settings, without repeating it, since it may hold a password. */
export function serviceUrl(text: string, label: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error(`${label} must be an http or https URL. Percent-encode any password in it.`);
}

/** `base` with `path` at its end, unless it is there already. */
export function withPath(base: URL, path: string): URL {
  const start = base.pathname.replace(/\/$/, "");
  return Object.assign(new URL(base), { pathname: start.endsWith(path) ? start : start + path });
}

/** Calls a JSON API. A redirect is a failure, so that no key follows it elsewhere. */
export async function callService({ service, url, headers, body, signal }: ServiceCall): Promise<unknown> {
  const target = Object.assign(new URL(url), { username: "", password: "" });
  const sent: Record<string, string> = { accept: "application/json" };
  if (url.username || url.password) {
    const { unescape } = process.getBuiltinModule("node:querystring");
    sent.authorization = basicAuthorization(unescape(url.username), unescape(url.password));
  }
  if (body !== undefined) sent["content-type"] = "application/json";
  try {
    const reply = await fetch(target, {
      method: body === undefined ? "GET" : "POST",
      headers: { ...sent, ...headers },
      body: JSON.stringify(body),
      redirect: "manual",
      signal,
    });
    const bytes = await streamedBody(reply.body)(MAX_REPLY_BYTES);
    if (!reply.ok)
      throw new ServiceError("status", `${service} answered with status ${reply.status}.`, reply.status);
    return JSON.parse(String(bytes));
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    if (signal.aborted) throw new ServiceError("timeout", `${service} did not answer in time.`);
    if (error instanceof SyntaxError) throw unexpectedReply(service);
    const code = codeOf(error instanceof Error && error.cause);
    throw new ServiceError("unreachable", `${service} could not be reached${code ? ` (${code})` : ""}.`);
  }
}
