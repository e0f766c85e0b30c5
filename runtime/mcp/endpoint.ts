import type * as Sdk from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import { CORE, type Service } from "../agent/service.ts";
import { modelOf } from "../model/embedded.ts";
import { alternatives, fieldsAt } from "../model/navigate.ts";
import type { WebHandler } from "../serve/web.ts";
import { failureOf, ToolFailure } from "../tools/failure.ts";
import { toFunctionResult } from "../tools/returned.ts";
import type { ToolDefinition } from "../tools/tool-definition.ts";
import { loadServerSdk } from "./sdk.ts";

export interface McpEndpointOptions {
  /** Below the agent's route. Default: `/mcp`. */
  path?: string;
  /** Default: every tool that runs in this process and is active at the start of a call. */
  tools?: readonly string[];
}

/** The functions that only the platform calls, such as `hangup_hook`. */
function hookNames(): unknown[] {
  const model = modelOf("calling");
  const shapes = fieldsAt(model, "ai.SWAIG.functions.function").flatMap(({ shape }) =>
    alternatives(model, shape),
  );
  return shapes.flatMap((shape) => (shape.kind === "enum" ? shape.values : []));
}

function handlerOf(sdk: typeof Sdk, agent: Service, chosen: readonly string[] | undefined): WebHandler {
  const hooks = hookNames();
  const { log } = agent[CORE].settings;
  const offered = (): ToolDefinition[] =>
    agent.getTools().flatMap(({ name, swaig, definition }) => {
      const isOffered = chosen
        ? chosen.includes(name)
        : (swaig.active ?? true) === true && !hooks.includes(name);
      return definition && isOffered ? [definition] : [];
    });

  function createServer(): Sdk.Server {
    const server = new sdk.Server(
      { name: agent.getName(), version: manifest.version },
      { capabilities: { tools: {} } },
    );
    server.setRequestHandler("tools/list", () => ({
      tools: offered().map(({ name, description, schema }) => ({
        name,
        description,
        inputSchema: schema as Sdk.Tool["inputSchema"],
      })),
    }));
    server.setRequestHandler("tools/call", async ({ params: { name, arguments: args = {} } }) => {
      if (!offered().some((tool) => tool.name === name))
        throw new sdk.ProtocolError(sdk.INVALID_PARAMS, `Unknown tool: ${name}`);
      const run = async (): Promise<unknown> =>
        agent.onFunctionCall(name, args, { function: name, global_data: {}, meta_data: {} });
      const result = await run().then(toFunctionResult).catch(failureOf);
      const isError = result instanceof ToolFailure;
      if (isError) log("warn", "tool_failed", { tool: name, kind: result.kind, cause: result.cause });
      const { response = "" } = result.toMap();
      return {
        content: [{ type: "text", text: typeof response === "string" ? response : JSON.stringify(response) }],
        isError,
      };
    });
    return server;
  }

  // Every answer is one JSON body, since serverless hosts cannot stream.
  const current = sdk.createMcpHandler(createServer, { legacy: "reject", maxSubscriptions: 0 });
  return async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    await agent.ready();
    if (!(await sdk.isLegacyRequest(request))) return current.fetch(request);
    const transport = new sdk.WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: undefined,
      enableJsonResponse: true,
    });
    await createServer().connect(transport);
    return transport.handleRequest(request).finally(() => transport.close());
  };
}

/** Serves an agent's tools to MCP clients, behind the agent's basic auth. Actions are left out of results. */
export async function enableMcpServer(
  agent: Service,
  { path = "/mcp", tools }: McpEndpointOptions = {},
): Promise<void> {
  agent.mount(path, handlerOf(await loadServerSdk(), agent, tools));
}
