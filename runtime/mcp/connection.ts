import type * as Sdk from "@modelcontextprotocol/client";
import manifest from "../../package.json" with { type: "json" };
import { codeOf, messageOf } from "../support/errors.ts";
import { ChildTransport } from "./child-transport.ts";
import { loadClientSdk } from "./sdk.ts";
import type { McpTool, McpToolResult } from "./tools.ts";

/** A server that runs as a child process. */
export interface McpCommand {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** Added to the few harmless variables that the child inherits, such as `PATH` and `HOME`. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** This limit, `uid` and `gid` have no effect on Windows. */
  cpuSeconds?: number;
  uid?: number;
  gid?: number;
}

/** A server on Streamable HTTP. */
export interface McpUrl {
  url: string;
  headers?: Record<string, string>;
}

export type McpTarget = McpCommand | McpUrl;

export interface McpRequestOptions {
  /** Default: 30 seconds. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The server gave no result: it is out of reach, it took too long, or it refused the request. */
export class McpError extends Error {
  readonly reason: "unavailable" | "timeout" | "refused";

  constructor(reason: McpError["reason"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.reason = reason;
  }
}

interface Link {
  client: Sdk.Client;
  transport: Sdk.Transport;
  /** Settles when the handshake, or a check after a timeout, is over. */
  ready: Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const PING_TIMEOUT_MS = 1000;

async function transportTo(sdk: typeof Sdk, target: McpTarget): Promise<Sdk.Transport> {
  if ("url" in target) {
    const requestInit = { headers: target.headers };
    return new sdk.StreamableHTTPClientTransport(new URL(target.url), { requestInit });
  }
  const { getDefaultEnvironment, StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const env = { ...getDefaultEnvironment(), ...target.env } as Record<string, string>;
  if (process.platform !== "win32") return new ChildTransport(sdk, { ...target, env });
  const [command = "", ...args] = target.command;
  return new StdioClientTransport({ command, args, env, cwd: target.cwd });
}

/** A client of one MCP server. It connects on first use, and again after the server dies or hangs. */
export class McpConnection {
  readonly #target: McpTarget;
  readonly #timeoutMs: number;
  #sdk: typeof Sdk | undefined;
  #link: Promise<Link> | undefined;
  #closed = false;

  constructor(target: McpTarget, { timeoutMs = DEFAULT_TIMEOUT_MS }: { timeoutMs?: number } = {}) {
    this.#target = target;
    this.#timeoutMs = timeoutMs;
  }

  /** Every tool, from all pages. */
  listTools(options?: McpRequestOptions): Promise<McpTool[]> {
    return this.#request(options, async (client, limits) => (await client.listTools({}, limits)).tools);
  }

  /** A tool that fails resolves with `isError`; an `McpError` means that there was no result at all. */
  callTool(
    name: string,
    args: Record<string, unknown> = {},
    options?: McpRequestOptions,
  ): Promise<McpToolResult> {
    return this.#request(options, (client, limits) => client.callTool({ name, arguments: args }, limits));
  }

  async ping(options?: McpRequestOptions): Promise<void> {
    await this.#request(options, (client, limits) => client.ping(limits));
  }

  /** Disconnects for good, and ends a child process with all that it started. */
  async close(): Promise<void> {
    this.#closed = true;
    const link = await this.#link?.catch(() => undefined);
    await link?.transport.close();
  }

  #open(sdk: typeof Sdk): Promise<Link> {
    const opening = transportTo(sdk, this.#target).then((transport): Link => {
      const client = new sdk.Client({ name: manifest.name, version: manifest.version });
      const forget = (): void => void (this.#link === opening && (this.#link = undefined));
      client.onclose = forget;
      const timeout = Math.max(this.#timeoutMs, DEFAULT_TIMEOUT_MS);
      const ready = client.connect(transport, { timeout }).catch(async (error: unknown) => {
        await transport.close();
        forget();
        throw error;
      });
      return { client, transport, ready };
    });
    return opening;
  }

  async #request<Result>(
    { timeoutMs = this.#timeoutMs, signal }: McpRequestOptions = {},
    send: (client: Sdk.Client, limits: Sdk.RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    const sdk = (this.#sdk ??= await loadClientSdk());
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      if (this.#closed) throw new McpError("unavailable", "The MCP connection is closed.");
      const opening = (this.#link ??= this.#open(sdk));
      const link = await opening;
      try {
        await within(link.ready, deadline - performance.now(), signal);
        if (this.#link !== opening) continue;
        return await send(link.client, { timeout: deadline - performance.now(), signal });
      } catch (cause) {
        signal?.throwIfAborted();
        if (cause instanceof McpError) throw cause;
        if (cause instanceof sdk.ProtocolError) throw new McpError("refused", cause.message, { cause });
        link.ready = link.ready.then(() => dropIfDeaf(sdk, link));
        link.ready.catch(() => {});
        if (codeOf(cause) === sdk.SdkErrorCode.RequestTimeout) throw timedOut();
        const ending = link.transport instanceof ChildTransport && link.transport.ending;
        throw new McpError("unavailable", `The MCP server ${ending || `failed: ${messageOf(cause)}`}.`, {
          cause,
        });
      }
    }
  }
}

/** A slow tool leaves its server and that server's state alone. Only one that answers nothing is replaced. */
async function dropIfDeaf(sdk: typeof Sdk, { client, transport }: Link): Promise<void> {
  await client
    .ping({ timeout: PING_TIMEOUT_MS })
    .catch((error: unknown) => (error instanceof sdk.ProtocolError ? undefined : transport.close()));
}

function timedOut(): McpError {
  return new McpError("timeout", "The MCP server did not answer in time.");
}

function within(work: Promise<void>, milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(timedOut());
    const timer = setTimeout(giveUp, milliseconds);
    signal?.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    });
  });
}
