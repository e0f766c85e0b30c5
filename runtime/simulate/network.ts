import { readText } from "../datamap/simulator/http.ts";
import { codeOf, messageOf } from "../support/errors.ts";
import { basicAuthorization } from "../support/service-call.ts";
import { SIMULATOR } from "./limits.ts";
import type { Reply } from "./scenario.ts";
import { textOf } from "./verb.ts";

export interface Network {
  /** Rejects, like the global `fetch`, when no reply comes. */
  fetch(request: Request): Promise<Response>;
  /** Replies that no request has matched yet. */
  unused(): Reply[];
}

/** The scenario has no reply for a request, and the run is not live. */
export class NoReply extends Error {}

/** A URL as it is safe to show. */
export function withoutCredentials(url: string): string {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1");
}

export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

function matchesPattern(text: string, pattern: string): boolean {
  const [head = "", ...parts] = pattern.split("*");
  const tail = parts.pop();
  if (tail === undefined) return text === pattern;
  let position = text.startsWith(head) ? head.length : Infinity;
  for (const part of parts) {
    const found = text.indexOf(part, position);
    position = found < 0 ? Infinity : found + part.length;
  }
  return position <= text.length - tail.length && text.endsWith(tail);
}

function answers({ url, method }: Reply, request: Request): boolean {
  const pattern = withoutCredentials(URL.canParse(url) && !url.includes("*") ? new URL(url).href : url);
  const asked = pattern.includes("?") ? request.url : (request.url.split("?")[0] ?? "");
  return matchesPattern(asked, pattern) && (method?.toUpperCase() ?? request.method) === request.method;
}

function responseOf({ status = 200, headers, body, error }: Reply): Response {
  if (error === "timeout") throw new DOMException("it timed out", "TimeoutError");
  if (error) throw new Error("the server is unreachable");
  const hasBody = body !== undefined && ![204, 205, 304].includes(status);
  if (hasBody && typeof body !== "string") return Response.json(body, { status, headers });
  return new Response(hasBody ? textOf(body) : null, { status, headers });
}

/** Replies that match the same request are used in order, and the last one repeats. */
export function scenarioNetwork(replies: readonly Reply[], live: boolean): Network {
  const used = new Set<number>();
  return {
    unused: () => replies.filter((_reply, index) => !used.has(index)),
    async fetch(request) {
      const matching = [...replies.entries()].filter(([, reply]) => answers(reply, request));
      const match = matching.find(([index]) => !used.has(index)) ?? matching.at(-1);
      if (match) {
        used.add(match[0]);
        return responseOf(match[1]);
      }
      if (live) return fetch(request);
      throw new NoReply("the scenario has no reply for it, and the run is not live");
    },
  };
}

export interface Outgoing {
  url: string;
  method: string;
  headers?: Record<string, string>;
  body?: unknown;
  /** 0 for none. */
  timeoutSeconds?: number;
}

export type Exchange =
  | { status: number; ok: boolean; headers: Headers; text: string }
  | { failure: "unanswered" | "timeout" | "failed"; cause: string };

function requestOf({ url: address, method, body, timeoutSeconds, ...rest }: Outgoing): Request {
  if (!isUrl(address) || !URL.canParse(address)) throw new Error("it is not a valid http or https URL");
  const { username, password, href } = new URL(address);
  const headers = new Headers(rest.headers);
  if (username || password) {
    const { unescape } = process.getBuiltinModule("node:querystring");
    headers.set("authorization", basicAuthorization(unescape(username), unescape(password)));
  }
  const text = body === undefined || method === "GET" ? undefined : textOf(body);
  if (text && !headers.has("content-type")) {
    const guess = /^\s*[{[]/.test(text)
      ? "application/json"
      : /^\s*</.test(text)
        ? "application/xml"
        : "text/plain";
    headers.set("content-type", guess);
  }
  const seconds = timeoutSeconds && timeoutSeconds > 0 ? timeoutSeconds : Infinity;
  const signal = AbortSignal.timeout(Math.ceil(Math.min(seconds, SIMULATOR.liveSeconds) * 1000));
  return new Request(withoutCredentials(href), { method, headers, body: text, signal });
}

/** Makes a script's request. A failure is a result, not an exception. */
export async function exchange(network: Network, outgoing: Outgoing): Promise<Exchange> {
  try {
    const response = await network.fetch(requestOf(outgoing));
    const { status, ok, headers } = response;
    return { status, ok, headers, text: await readText(response) };
  } catch (error) {
    if (error instanceof NoReply) return { failure: "unanswered", cause: error.message };
    if (error instanceof Error && error.name === "TimeoutError")
      return { failure: "timeout", cause: "it timed out" };
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    return { failure: "failed", cause: messageOf(cause) || (codeOf(cause) ?? "it failed") };
  }
}
