import { McpConnection, McpError, type McpTarget } from "../mcp/connection.ts";
import { resultText, type McpTool } from "../mcp/tools.ts";
import { messageOf } from "../support/errors.ts";
import { isObject } from "../support/objects.ts";
import type { CommData } from "./comm.ts";
import { NO_LIMIT, type RunContext } from "./deadline.ts";
import { ToolNotFoundException, ValidationException } from "./errors.ts";
import type { ToolResult } from "./tools/tool.ts";

/** A command or a URL, as in `swmlkit/mcp`, and the longest wait for a request (30 seconds by default). */
export type MCPConfig = McpTarget & { timeoutMs?: number };

/** Its `metadata` has the server's `content` and `structuredContent`, or the `kind` and `cause` of a failure. */
export type MCPResult = ToolResult;

export interface MCPHealth {
  readonly healthy: boolean;
  readonly latencyMs: number;
  readonly error?: string;
}

/** The tools of one MCP server, as capabilities. It connects on first use. */
export class MCPIntegration {
  readonly #connection: McpConnection;

  constructor({ timeoutMs, ...target }: MCPConfig) {
    this.#connection = new McpConnection(target, { timeoutMs });
  }

  /**
   * Calls a tool. An object as `input` holds arguments, as `parameters` does; any other value is given to
   * the one parameter that is still open.
   */
  async process(
    capability: string,
    input: unknown = {},
    parameters: CommData = {},
    { signal }: RunContext = NO_LIMIT,
  ): Promise<MCPResult> {
    try {
      const named = isObject(input)
        ? input
        : { [openParameter(await this.#find(capability, signal), parameters)]: input };
      const outcome = await this.#connection.callTool(capability, { ...parameters, ...named }, { signal });
      const metadata = { content: outcome.content, structuredContent: outcome.structuredContent };
      const text = resultText(outcome);
      return outcome.isError
        ? { success: false, result: "", error: text, metadata }
        : { success: true, result: text, metadata };
    } catch (cause) {
      if (!(cause instanceof McpError)) throw cause;
      return { success: false, result: "", error: cause.message, metadata: { kind: cause.reason, cause } };
    }
  }

  async getCapabilities(): Promise<string[]> {
    return (await this.#connection.listTools()).map((tool) => tool.name);
  }

  async getParameterSchema(capability: string): Promise<McpTool["inputSchema"]> {
    return (await this.#find(capability)).inputSchema;
  }

  /** Pings the server. It never rejects. */
  async health(): Promise<MCPHealth> {
    const start = performance.now();
    const verdict = await this.#connection.ping().then(
      () => ({ healthy: true }),
      (error: unknown) => ({ healthy: false, error: messageOf(error) }),
    );
    return { ...verdict, latencyMs: performance.now() - start };
  }

  /** Disconnects, and ends the server if this object started it. */
  close(): Promise<void> {
    return this.#connection.close();
  }

  async #find(capability: string, signal?: AbortSignal): Promise<McpTool> {
    const tools = await this.#connection.listTools({ signal });
    const found = tools.find((tool) => tool.name === capability);
    if (found) return found;
    throw new ToolNotFoundException(
      capability,
      tools.map((tool) => tool.name),
    );
  }
}

function openParameter(
  { name, inputSchema: { required = [], properties = {} } }: McpTool,
  given: CommData,
): string {
  const isOpen = (parameter: string): boolean => !Object.hasOwn(given, parameter);
  const open = (required.some(isOpen) ? required : Object.keys(properties)).filter(isOpen);
  if (open.length === 1) return open[0]!;
  throw new ValidationException(
    `Give the input of ${name} as an object: its open parameters are [${open.join(", ")}]`,
  );
}
