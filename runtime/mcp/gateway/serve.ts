import { appendFileSync, existsSync } from "node:fs";
import type { LogOptions } from "../../serve/log.ts";
import { NodeServer } from "../../serve/node-server.ts";
import { serverSettings } from "../../serve/settings.ts";
import { messageOf } from "../../support/errors.ts";
import { loadClientSdk } from "../sdk.ts";
import type { GatewayConfig } from "./config.ts";
import { Gateway } from "./gateway.ts";

export interface RunningGateway {
  url: string;
  /** Lets requests finish, then ends every server process. */
  stop(): Promise<void>;
}

const CERTIFICATE = "certs/server.pem";
const TLS = { SWML_SSL_ENABLED: "true", SWML_SSL_CERT_PATH: CERTIFICATE, SWML_SSL_KEY_PATH: CERTIFICATE };

function logOptions({ level, file }: GatewayConfig["logging"]): LogOptions {
  if (!file) return { logLevel: level };
  // A file that cannot be written fails now, not during a call.
  appendFileSync(file, "");
  return { logLevel: level, logger: (entry) => appendFileSync(file, `${JSON.stringify(entry)}\n`) };
}

export async function serveGateway(config: GatewayConfig): Promise<RunningGateway> {
  await loadClientSdk();
  const { host, port } = config.server;
  const envProvider = existsSync(CERTIFICATE) ? TLS : {};
  const settings = serverSettings("mcp-gateway", { host, port, envProvider, ...logOptions(config.logging) });
  const gateway = new Gateway(config, settings.log);
  const server = new NodeServer(gateway, settings);
  try {
    const url = await server.listen();
    return { url, stop: () => server.stop().then(() => gateway.close()) };
  } catch (cause) {
    await gateway.close();
    const reason = messageOf(cause).replace("set PORT", "set server.port");
    throw new Error(reason, { cause });
  }
}
