import { plainHeaders, streamedBody } from "./http.ts";
import type { HttpRequest, HttpResult, RequestHandler } from "./http.ts";

/** The part of a Web `Request` that is read, which Azure's request has too. */
export interface WebRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Iterable<[string, string]>;
  readonly body: AsyncIterable<Uint8Array> | null;
}

export function fromWebRequest({ method, url, headers, body }: WebRequest): HttpRequest {
  const { origin, pathname, search } = new URL(url);
  const readBody = streamedBody(body);
  return { method, origin, target: pathname + search, headers: Object.fromEntries(headers), readBody };
}

export async function fetchThrough(handler: RequestHandler, request: Request): Promise<Response> {
  const { status, headers, body } = await handler.handleRequest(fromWebRequest(request));
  // A copy, since hosts such as @hono/node-server add to the object that they are given.
  return new Response(body.length > 0 && request.method !== "HEAD" ? body : null, {
    status,
    headers: { ...headers },
  });
}

export type WebHandler = (request: Request) => Response | Promise<Response>;

/** Answers through a Web handler, whose response must end: it is not streamed. */
export async function answerWith(
  handler: WebHandler,
  request: HttpRequest,
  url: string,
  body: Buffer,
): Promise<HttpResult> {
  const init = {
    method: request.method,
    headers: plainHeaders(request),
    body: body.length > 0 ? body : null,
  };
  const response = await handler(new Request(url, init));
  const bytes = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: Object.fromEntries(response.headers), body: bytes };
}
