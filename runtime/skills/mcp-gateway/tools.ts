import type { SwaigRequest } from "../../../generated/calling/types.ts";
import { defuseText } from "../../agent/defuse.ts";
import type { McpTool } from "../../mcp/tools.ts";
import { nodeCrypto } from "../../serve/crypto.ts";
import { withoutSecrets, type Log } from "../../serve/log.ts";
import { messageOf } from "../../support/errors.ts";
import { ToolError } from "../../tools/failure.ts";
import type { ToolParameters } from "../../tools/parameters.ts";
import { ToolDefinition } from "../../tools/tool-definition.ts";
import { GatewayClient, GatewayError, type ClientOptions } from "./client.ts";
import type { McpGatewayParams } from "./mcp-gateway-skill.ts";

/** The longest function name that language models accept. */
const LONGEST_NAME = 64;

function sessionOf({ global_data, call_id }: Partial<SwaigRequest>): string | undefined {
  const chosen = global_data?.mcp_call_id;
  return typeof chosen === "string" && chosen ? chosen : call_id;
}

function freeName(wanted: string, taken: readonly ToolDefinition[]): string {
  const plain = wanted.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? `_${count}` : "";
    const name = plain.slice(0, LONGEST_NAME - suffix.length) + suffix;
    if (!taken.some((tool) => tool.name === name)) return name;
  }
}

/** A server's descriptions go into the call's document, where `${…}` would be expanded. */
function defused(tool: McpTool): McpTool {
  return JSON.parse(JSON.stringify(tool), (key, value: unknown) =>
    key === "description" && typeof value === "string" ? defuseText(value) : value,
  ) as McpTool;
}

function speakable(service: string, cause: unknown): ToolError {
  if (cause instanceof GatewayError && cause.status === 400) return new ToolError(cause.message, { cause });
  const isWorded = cause instanceof GatewayError && (cause.status === 429 || cause.status >= 502);
  const what = isWorded ? cause.message : `The ${service} service cannot be reached.`;
  return new ToolError(`${what} Tell the caller so.`, { cause });
}

export async function discover(
  params: McpGatewayParams,
  options: ClientOptions,
  log: Log,
): Promise<{ tools: ToolDefinition[]; services: string[] }> {
  const { tool_prefix = "mcp_", request_timeout = 30, session_timeout: timeout, hangup_hook = true } = params;
  const client = new GatewayClient(options);

  async function call(service: string, tool: string, args: unknown, raw: SwaigRequest): Promise<string> {
    const ofCall = sessionOf(raw);
    // Outside a phone call, nothing may be shared with the next request.
    const session_id = ofCall || nodeCrypto().randomUUID();
    const { text, isError } = await client
      .call(service, { tool, arguments: args, session_id, timeout, request_timeout })
      .catch((cause: unknown) => {
        log("warn", "mcp_gateway_failed", { service, tool, cause: messageOf(cause) });
        throw speakable(service, cause);
      })
      .finally(() => ofCall || client.endSession(session_id).catch(() => {}));
    if (isError) throw new ToolError(`The function failed: ${withoutSecrets(text)}`);
    return text || "Done.";
  }

  const offered = await client.services();
  const wanted: NonNullable<McpGatewayParams["services"]> = params.services?.length
    ? params.services
    : offered.map((name) => ({ name }));
  const unknown = wanted.find(({ name }) => !offered.includes(name));
  if (unknown) throw new Error(`The gateway has no service "${unknown.name}". It has: ${offered.join(", ")}`);
  const listings = await Promise.all(wanted.map(({ name }) => client.tools(name)));

  const tools: ToolDefinition[] = [];
  wanted.forEach(({ name: service, tools: choice = "*" }, index) => {
    // A tool that runs only as a background task refuses every plain call.
    const listed = (listings[index] ?? []).filter(({ execution }) => execution?.taskSupport !== "required");
    const names = listed.map(({ name }) => name);
    for (const name of choice === "*" ? names : choice) {
      const tool = listed[names.indexOf(name)];
      if (!tool) throw new Error(`The service ${service} has no tool "${name}". It has: ${names.join(", ")}`);
      const { description, title, inputSchema } = defused(tool);
      try {
        tools.push(
          new ToolDefinition({
            name: freeName(`${tool_prefix}${service}_${name}`, tools),
            description: description || defuseText(title || name),
            parameters: inputSchema as ToolParameters,
            timeoutMs: options.timeoutMs + 1000,
            handler: (args, raw) => call(service, name, args, raw),
          }),
        );
      } catch (error) {
        // One odd schema among a server's tools should not take down the phone line.
        if (choice !== "*") throw error;
        log("warn", "mcp_tool_skipped", { service, tool: name, cause: messageOf(error) });
      }
    }
  });

  if (hangup_hook) {
    const description = "Runs by itself when the call ends. Never call it.";
    tools.push(
      new ToolDefinition("hangup_hook", description, {}, async (_args, raw) => {
        const session = sessionOf(raw);
        if (session) await client.endSession(session);
        return "Done.";
      }),
    );
  }
  return { tools, services: wanted.map(({ name }) => name) };
}
