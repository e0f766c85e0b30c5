import type { IncomingMessage, ServerResponse } from "node:http";
import { HttpError, wholeBody } from "./http.ts";
import type { HttpRequest, HttpResult, RequestHandler } from "./http.ts";

/** A Node request, with what Express and its body parsers may have added. */
export interface NodeRequest extends IncomingMessage {
  baseUrl?: string;
  body?: unknown;
  rawBody?: Buffer;
}

export type NodeHandler = (
  request: NodeRequest,
  response: ServerResponse,
  next?: () => void,
) => Promise<void>;

function readStream(request: IncomingMessage, limit: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      if ((size += chunk.length) <= limit) return void chunks.push(chunk);
      // The rest is read and dropped, because a closed socket would hide the reply from the sender.
      chunks.length = 0;
      resolve(undefined);
    });
    request.on("end", () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    request.on("error", () => reject(new HttpError(400, "The body was cut short")));
  });
}

function parsedBody({ rawBody, body = "" }: NodeRequest): Buffer {
  if (rawBody) return rawBody;
  return Buffer.isBuffer(body) ? body : Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
}

export function fromNodeRequest(request: NodeRequest, host = request.headers.host): HttpRequest {
  const alreadyRead = request.rawBody !== undefined || request.readableEnded;
  return {
    method: request.method ?? "GET",
    target: request.url ?? "/",
    headers: request.headers,
    origin: `${"encrypted" in request.socket ? "https" : "http"}://${host ?? "localhost"}`,
    prefix: request.baseUrl,
    readBody: alreadyRead ? wholeBody(parsedBody(request)) : (limit) => readStream(request, limit),
  };
}

export function sendResult(response: ServerResponse, { status, headers, body }: HttpResult): void {
  const fields = ["content-length", String(Buffer.byteLength(body))];
  for (const name in headers) if (name !== "content-length") fields.push(name, headers[name]!);
  response.writeHead(status, fields).end(body);
}

/** A listener for `node:http`, and middleware for Express, which gets back the paths that are not ours. */
export function createNodeHandler(handler: RequestHandler): NodeHandler {
  return async (request, response, next) => {
    const result = await handler.handleRequest(fromNodeRequest(request));
    if (next && result.status === 404) next();
    else sendResult(response, result);
  };
}
