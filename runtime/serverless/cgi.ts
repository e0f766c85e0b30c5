import { streamedBody, wholeBody } from "../serve/http.ts";
import type { HttpRequest } from "../serve/http.ts";
import { isOn } from "../serve/settings.ts";
import { checkAtStart } from "./host.ts";
import type { Deployable } from "./host.ts";

/** The process, or a stand-in for it. */
export interface CgiProcess {
  env: Record<string, string | undefined>;
  stdin: AsyncIterable<Uint8Array>;
  stdout: { write(text: string): unknown };
}

/** A server need not close stdin after the body (RFC 3875, 4.2). */
async function* firstBytes(chunks: AsyncIterable<Uint8Array>, count: number): AsyncIterable<Uint8Array> {
  let left = count;
  for await (const chunk of chunks) {
    yield chunk.subarray(0, left);
    if ((left -= chunk.length) <= 0) return;
  }
}

function cgiRequest(cgi: CgiProcess): HttpRequest {
  const { env } = cgi;
  const headers: Record<string, string | undefined> = {
    authorization: env.REDIRECT_HTTP_AUTHORIZATION,
    "content-type": env.CONTENT_TYPE,
    "content-length": env.CONTENT_LENGTH,
  };
  for (const [name, value] of Object.entries(env)) {
    if (name.startsWith("HTTP_")) headers[name.slice(5).toLowerCase().replaceAll("_", "-")] = value;
  }
  const length = Number(env.CONTENT_LENGTH);
  return {
    method: env.REQUEST_METHOD ?? "GET",
    target: encodeURI(env.PATH_INFO || "/") + (env.QUERY_STRING ? `?${env.QUERY_STRING}` : ""),
    headers,
    origin: `${isOn(env.HTTPS) ? "https" : "http"}://${env.HTTP_HOST ?? env.SERVER_NAME ?? "localhost"}`,
    prefix: env.SCRIPT_NAME,
    readBody: length > 0 ? streamedBody(firstBytes(cgi.stdin, length)) : wholeBody(Buffer.alloc(0)),
  };
}

/** Answers the one request that this process was started for. */
export async function handleCgi(target: Deployable, cgi: CgiProcess = process): Promise<void> {
  checkAtStart(target);
  const { status, headers, body } = await target.handleRequest(cgiRequest(cgi));
  const reason = process.getBuiltinModule("node:http").STATUS_CODES[status] ?? "";
  const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  cgi.stdout.write(`Status: ${status} ${reason}\r\n${fields.join("")}\r\n${body}`);
}
