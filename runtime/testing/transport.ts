/** Two ways to deliver a request: to a handler in this process, and through a `fetch`. */
import type { WebhookFetch } from "../datamap/simulate.ts";
import { wholeBody, type RequestHandler } from "../serve/http.ts";

export interface Message {
  method: string;
  /** Without credentials, which are in `headers`. */
  url: URL;
  /** Names in lower case. */
  headers: Record<string, string>;
  body: string;
}

export interface Reply {
  status: number;
  headers: Readonly<Record<string, string>>;
  text: string;
}

export type Send = (message: Message) => Promise<Reply>;

/** Rejects with `message` if `work` takes longer than `timeoutMs`. */
export async function inTime<Value>(
  work: Promise<Value>,
  timeoutMs: number,
  message: string,
): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(message)), timeoutMs);
  });
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}

/** The path of `url` below `prefix`, which a proxy or gateway takes off. */
export function pathBelow(url: URL, prefix: string): string {
  return url.pathname.slice(prefix.length) || "/";
}

/** Takes the path that `agent.fetch` takes, without `Request` and `Response`, which are slow to load. */
export function sendToHandler(handler: RequestHandler, prefix: string): Send {
  return async ({ method, url, headers, body }) => {
    const result = await handler.handleRequest({
      method,
      origin: url.origin,
      prefix,
      target: pathBelow(url, prefix) + url.search,
      headers,
      readBody: wholeBody(Buffer.from(body)),
    });
    return { status: result.status, headers: result.headers, text: String(result.body) };
  };
}

export function sendByFetch(fetch: WebhookFetch, timeoutMs: number): Send {
  return async ({ method, url, headers, body }) => {
    const { exchange } = await import("../datamap/simulator/http.ts");
    let replyHeaders: Record<string, string> = {};
    const keepingHeaders: WebhookFetch = async (request) => {
      const response = await fetch(request);
      replyHeaders = Object.fromEntries(response.headers);
      return response;
    };
    const request = { method: method as "POST", url: url.href, headers, body: body || undefined };
    const { status, text } = await exchange(request, { fetch: keepingHeaders, timeoutMs });
    return { status, text, headers: replyHeaders };
  };
}
