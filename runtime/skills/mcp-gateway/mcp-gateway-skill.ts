import type { PomSection } from "../../pom/index.ts";
import { parseBaseUrl } from "../../serve/settings.ts";
import type { ToolDefinition } from "../../tools/tool-definition.ts";
import { SkillBase, type SkillContext } from "../skill-base.ts";
import type { ClientOptions } from "./client.ts";

export interface McpGatewayParams {
  gateway_url: string;
  /** Give this, or `auth_password`. */
  auth_token?: string;
  /** Default: `admin`. */
  auth_user?: string;
  auth_password?: string;
  /** Default: every tool of every service. */
  services?: readonly { name: string; tools?: "*" | readonly string[] }[];
  /** Seconds that an idle session lives. Default: the gateway's. */
  session_timeout?: number;
  /** Default: `mcp_`. */
  tool_prefix?: string;
  /** Tries of a request that did not reach its tool. Default: 3. */
  retry_attempts?: number;
  /** Seconds. Default: 30. */
  request_timeout?: number;
  /** Default: true. */
  verify_ssl?: boolean;
  /** Whether to define `hangup_hook`, which ends the call's session. Default: true. */
  hangup_hook?: boolean;
}

/** The gateway times the tool, so that it can replace a server that hangs. This covers the way there and back. */
const MARGIN_SECONDS = 2;

function clientOptions(params: McpGatewayParams): ClientOptions {
  const { gateway_url, auth_token, auth_user = "admin", auth_password } = params;
  parseBaseUrl(gateway_url, "The gateway_url of the skill mcp_gateway");
  if (!auth_token && !auth_password)
    throw new Error("The skill mcp_gateway needs auth_token, or auth_user and auth_password");
  for (const key of ["session_timeout", "request_timeout", "retry_attempts"] as const) {
    const value = params[key] ?? 1;
    if (typeof value !== "number" || !(value > 0 && value <= 3600)) {
      throw new Error(`The ${key} of the skill mcp_gateway must be a number above 0, and at most 3600`);
    }
  }
  return {
    url: new URL(gateway_url),
    authorization: auth_token
      ? `Bearer ${auth_token}`
      : `Basic ${Buffer.from(`${auth_user}:${auth_password}`).toString("base64")}`,
    attempts: params.retry_attempts ?? 3,
    timeoutMs: ((params.request_timeout ?? 30) + MARGIN_SECONDS) * 1000,
    verifyTls: params.verify_ssl !== false,
  };
}

export class McpGatewaySkill extends SkillBase<McpGatewayParams> {
  #tools: ToolDefinition[] = [];
  #services: string[] = [];

  getName(): string {
    return "mcp_gateway";
  }

  getDescription(): string {
    return "Calls the tools of MCP servers through mcp-gateway";
  }

  setup(params: McpGatewayParams, { log }: SkillContext): Promise<void> {
    const options = clientOptions(params);
    return import("./tools.ts").then(async ({ discover }) => {
      ({ tools: this.#tools, services: this.#services } = await discover(params, options, log));
    });
  }

  registerTools(): ToolDefinition[] {
    return this.#tools;
  }

  override getPromptSections(): PomSection[] {
    const body = `Some of your functions use outside services: ${this.#services.join(", ")}. If one fails, tell the caller plainly.`;
    return this.#services.length > 0 ? [{ title: "Outside services", body }] : [];
  }
}
