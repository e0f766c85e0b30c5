import type { Log } from "./log.ts";

/** A request, in the least form that every host can supply cheaply. */
export interface HttpRequest {
  method: string;
  /** The path and query as they were sent, relative to where the service is mounted. */
  target: string;
  /** Names in lower case. */
  headers: Readonly<Record<string, string | string[] | undefined>>;
  /** From a test in this process: headers that the user's code sees, but that do not decide admission. */
  mockHeaders?: Readonly<Record<string, string>>;
  /** The scheme and host that the request came in on, before any forwarding header. */
  origin: string;
  /** The public path above `target`: an API Gateway stage, a CGI script or an Express mount point. */
  prefix?: string;
  /** Resolves to `undefined` as soon as the body is known to hold more than `limit` bytes. */
  readBody(limit: number): Promise<Buffer | undefined>;
}

export interface HttpResult {
  status: number;
  headers: Readonly<Record<string, string>>;
  body: string | Buffer;
}

/** What a host adapter needs of a `Service`, an `AgentBase` or an `AgentServer`. */
export interface RequestHandler {
  handleRequest(request: HttpRequest): Promise<HttpResult>;
}

/** Ends a request with `{"error": message}`. */
export class HttpError extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

// Documents hold credentials, so nothing may cache them.
export const JSON_HEADERS: HttpResult["headers"] = Object.freeze({
  "content-type": "application/json",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
});

export function jsonResult(value: unknown, status = 200, headers?: Record<string, string>): HttpResult {
  return {
    status,
    headers: headers ? { ...JSON_HEADERS, ...headers } : JSON_HEADERS,
    body: JSON.stringify(value),
  };
}

export const UNAUTHORISED: HttpResult = jsonResult({ error: "Unauthorized" }, 401, {
  "www-authenticate": 'Basic realm="swml", charset="UTF-8"',
});

/** The cause of an unexpected error is logged, and not sent. */
export function errorResult(error: unknown, log: Log, path: string): HttpResult {
  if (!(error instanceof HttpError)) {
    log("error", "request_failed", { path, error });
    return jsonResult({ error: "Internal error" }, 500);
  }
  log(error.status === 404 ? "debug" : "warn", "request_refused", {
    path,
    status: error.status,
    reason: error.message,
  });
  return jsonResult({ error: error.message }, error.status, error.headers);
}

export async function readWithin(request: HttpRequest, limit: number): Promise<Buffer> {
  const body = Number(request.headers["content-length"]) > limit ? undefined : await request.readBody(limit);
  if (!body) throw new HttpError(413, `The body is larger than ${limit} bytes`);
  return body;
}

export function headerOf({ headers }: HttpRequest, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value.join(", ") : value;
}

export function plainHeaders(request: HttpRequest): Record<string, string> {
  const plain: Record<string, string> = {};
  for (const name in request.headers) plain[name] = headerOf(request, name) ?? "";
  return Object.assign(plain, request.mockHeaders);
}

/** The path without a trailing slash, so that the root is the empty string. */
export function pathOf({ target }: HttpRequest): string {
  const mark = target.indexOf("?");
  const path = mark < 0 ? target : target.slice(0, mark);
  return path.endsWith("/") ? path.slice(0, -1) : path;
}

export function isUnder(path: string, route: string): boolean {
  return path.startsWith(route) && (path.length === route.length || path[route.length] === "/");
}

/** `readBody` for a host that hands over the body whole. */
export function wholeBody(body: Buffer): HttpRequest["readBody"] {
  return async (limit) => (body.length > limit ? undefined : body);
}

/** `readBody` for a stream of chunks, of which no more than the limit are kept. */
export function streamedBody(chunks: AsyncIterable<Uint8Array> | null): HttpRequest["readBody"] {
  return async (limit) => {
    const kept: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of chunks ?? []) {
      if ((size += chunk.length) > limit) return undefined;
      kept.push(chunk);
    }
    return Buffer.concat(kept);
  };
}
