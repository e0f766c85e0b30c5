import { codeOf, messageOf } from "../../support/errors.ts";

/** Answers a webhook's request. The global `fetch` is one. */
export type WebhookFetch = (request: Request) => Response | Promise<Response>;

export interface Transport {
  fetch: WebhookFetch;
  timeoutMs: number;
}

export interface WebhookRequest {
  method: "GET" | "POST";
  url: string;
  headers: Record<string, string>;
  body?: string;
}

export interface WebhookReply {
  status: number;
  text: string;
}

const MAX_REDIRECTS = 15;
const MAX_REPLY_MIB = 10;

export async function readText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_MIB << 20) throw new Error(`the reply is larger than ${MAX_REPLY_MIB} MiB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Unlike `fetch`, the platform repeats a POST, with its body, after every kind of redirect. */
async function follow(
  request: WebhookRequest,
  send: WebhookFetch,
  signal: AbortSignal,
): Promise<WebhookReply> {
  const { method, body } = request;
  if (!/^https?:\/\//i.test(request.url)) throw new Error("its URL does not start with http:// or https://");
  const headers = new Headers(request.headers);
  let url = new URL(request.url);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await send(new Request(url, { method, headers, body, signal, redirect: "manual" }));
    const { status } = response;
    const location = response.headers.get("location");
    if (status < 300 || status > 399 || !location) return { status, text: await readText(response) };
    await response.body?.cancel();
    const next = new URL(location, url);
    if (next.origin !== url.origin) for (const name of ["authorization", "cookie"]) headers.delete(name);
    url = next;
  }
  throw new Error(`it was redirected more than ${MAX_REDIRECTS} times`);
}

function plainCause(error: unknown): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  if (codeOf(cause) === "ECONNREFUSED") return "the connection was refused";
  return codeOf(cause) === "ENOTFOUND" ? "its host was not found" : messageOf(cause);
}

/** Makes a request, or throws an error whose message says what went wrong. */
export async function exchange(request: WebhookRequest, transport: Transport): Promise<WebhookReply> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  // Raced, because a stub may ignore the signal.
  const deadline = new Promise<never>((_resolve, reject) => {
    const expire = (): void => reject(new Error(`it timed out after ${transport.timeoutMs} ms`));
    timer = setTimeout(expire, transport.timeoutMs);
  });
  try {
    return await Promise.race([follow(request, transport.fetch, controller.signal), deadline]);
  } catch (error) {
    controller.abort();
    throw new Error(plainCause(error), { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
