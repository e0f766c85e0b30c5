import { resultText, type McpTool, type McpToolResult } from "../../mcp/tools.ts";
import { codeOf } from "../../support/errors.ts";
import { isObject } from "../../support/objects.ts";

export interface ClientOptions {
  url: URL;
  authorization: string;
  attempts: number;
  timeoutMs: number;
  verifyTls: boolean;
}

/** The gateway answered with an error. */
export class GatewayError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const FIRST_PAUSE_MS = 250;

/** Only a request that surely did not reach its tool is repeated, since a tool may book or pay. */
function isSafeToRepeat(error: unknown): boolean {
  if (error instanceof GatewayError) return error.status === 429 || error.status === 503;
  return codeOf(error) === "ECONNREFUSED" || codeOf(error) === "EAI_AGAIN";
}

function parseReply(status: number, text: string): Record<string, unknown> {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    // A proxy's error page, say.
  }
  if (status === 200 && isObject(body)) return body;
  const error =
    isObject(body) && typeof body.error === "string" ? body.error : `The gateway answered ${status}.`;
  throw new GatewayError(status, error);
}

/** The gateway's HTTP API. It uses `node:http`, because `fetch` cannot be told to accept a certificate. */
export class GatewayClient {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  async services(): Promise<string[]> {
    return Object.keys(await this.#send("GET", "/services"));
  }

  async tools(service: string): Promise<McpTool[]> {
    return (await this.#send("GET", `/services/${encodeURIComponent(service)}/tools`)).tools as McpTool[];
  }

  async call(service: string, body: Record<string, unknown>): Promise<{ text: string; isError: boolean }> {
    const { result, is_error } = await this.#send(
      "POST",
      `/services/${encodeURIComponent(service)}/call`,
      body,
    );
    const text = typeof result === "string" ? result : resultText(result as McpToolResult);
    return { text, isError: is_error === true };
  }

  async endSession(id: string): Promise<void> {
    await this.#send("DELETE", `/sessions/${encodeURIComponent(id)}`).catch((error: unknown) => {
      // A call that used no tool has no session.
      if (!(error instanceof GatewayError && error.status === 404)) throw error;
    });
  }

  async #send(method: string, path: string, body?: unknown): Promise<Record<string, unknown>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return parseReply(...(await this.#exchange(method, path, JSON.stringify(body))));
      } catch (error) {
        if (attempt >= this.#options.attempts || !isSafeToRepeat(error)) throw error;
        await new Promise((resume) => setTimeout(resume, FIRST_PAUSE_MS * attempt));
      }
    }
  }

  #exchange(method: string, path: string, body: string | undefined): Promise<[status: number, text: string]> {
    const { url, authorization, timeoutMs, verifyTls } = this.#options;
    const { request } =
      url.protocol === "https:"
        ? process.getBuiltinModule("node:https")
        : process.getBuiltinModule("node:http");
    const options = {
      method,
      path: url.pathname.replace(/\/+$/, "") + path,
      headers: { authorization, ...(body && { "content-type": "application/json" }) },
      timeout: timeoutMs,
      rejectUnauthorized: verifyTls,
    };
    return new Promise((resolve, reject) => {
      const outgoing = request(url, options, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
        response.on("error", reject).on("end", () => resolve([response.statusCode ?? 0, text]));
      });
      outgoing.on("timeout", () =>
        outgoing.destroy(new GatewayError(504, "The gateway did not answer in time.")),
      );
      outgoing.on("error", reject).end(body);
    });
  }
}
