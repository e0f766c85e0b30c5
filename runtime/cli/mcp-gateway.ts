import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gatewayConfig, type GatewayConfig } from "../mcp/gateway/config.ts";
import { serveGateway } from "../mcp/gateway/serve.ts";
import { readText } from "../source/files.ts";
import { parseSource } from "../source/parse.ts";
import { messageOf } from "../support/errors.ts";
import type { Command } from "./command.ts";

const HELP = `
Usage: mcp-gateway [-c <file>]

Serves MCP servers that run on stdio over HTTP, for the mcp_gateway skill.

Options:
  -c, --config <file>   Default: config.json. If it is missing, one with a random token is written

"sw-tsdocs mcp" describes the file and the HTTP API.
`;

function writeStarter(file: string): void {
  const starter = {
    server: { host: "127.0.0.1", port: 8080, auth_token: randomBytes(24).toString("base64url") },
    services: {
      example: { command: ["npx", "-y", "@modelcontextprotocol/server-everything"], enabled: false },
    },
  };
  writeFileSync(file, `${JSON.stringify(starter, null, 2)}\n`, { flag: "wx", mode: 0o600 });
  console.error(`Wrote ${file}, with a random token. Add your services to it and restart.`);
}

async function readConfig(file: string): Promise<GatewayConfig> {
  const { value, findings } = parseSource(await readText(file), file);
  if (findings[0]) throw new Error(`${file}:${findings[0].line}: ${findings[0].message}`);
  try {
    return gatewayConfig(value);
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

export const mcpGateway: Command = {
  help: HELP,
  async run(args) {
    const { values } = parseArgs({
      args,
      options: { config: { type: "string", short: "c", default: "config.json" } },
    });
    if (!existsSync(values.config)) writeStarter(values.config);
    const config = await readConfig(values.config);
    const gateway = await serveGateway(config);
    const signalled = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    console.log(`Serving ${[...config.services.keys()].join(", ") || "no services"} at ${gateway.url}`);
    await signalled;
    await gateway.stop();
    return 0;
  },
};
