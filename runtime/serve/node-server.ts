import type { RequestListener, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf } from "../support/errors.ts";
import { drain } from "./drain.ts";
import { jsonResult } from "./http.ts";
import type { RequestHandler } from "./http.ts";
import { fromNodeRequest, sendResult } from "./node-handler.ts";
import { configuredBase, formatBase } from "./public-url.ts";
import { isOn } from "./settings.ts";
import type { Env, ServerSettings } from "./settings.ts";

/** Longer than load balancers keep a connection, so that they never reuse one that is closing. */
const TIMEOUTS = { keepAliveTimeout: 65_000, requestTimeout: 60_000 };
const SIGNALS = ["SIGTERM", "SIGINT"] as const;

const listening = new Set<NodeServer>();

/** Lets requests finish. A program with a listener of its own decides for itself when to exit. */
async function shutDown(signal: NodeJS.Signals): Promise<void> {
  const alone = process.listeners(signal).every((listener) => listener === shutDown);
  await Promise.all([...listening].map((server) => server.stop()));
  if (alone) process.exit();
}

function readTlsFile(env: Env, variable: string): Buffer {
  const path = env(variable);
  if (!path) throw new Error(`SWML_SSL_ENABLED is set, so ${variable} must name a PEM file`);
  try {
    return process.getBuiltinModule("node:fs").readFileSync(path);
  } catch (error) {
    throw new Error(`Cannot read ${variable}: ${messageOf(error)}`, { cause: error });
  }
}

function createServer(env: Env, listener: RequestListener): Server {
  if (!isOn(env("SWML_SSL_ENABLED")))
    return process.getBuiltinModule("node:http").createServer(TIMEOUTS, listener);
  const tls = { cert: readTlsFile(env, "SWML_SSL_CERT_PATH"), key: readTlsFile(env, "SWML_SSL_KEY_PATH") };
  return process.getBuiltinModule("node:https").createServer({ ...TIMEOUTS, ...tls }, listener);
}

/** Serves a handler on a port, over TLS if the environment says so. */
export class NodeServer {
  readonly server: Server;
  readonly #settings: ServerSettings;
  #stopping: Promise<void> | undefined;

  constructor(handler: RequestHandler, settings: ServerSettings) {
    this.#settings = settings;
    const named = isOn(settings.env("SWML_SSL_ENABLED")) && settings.env("SWML_DOMAIN") !== undefined;
    this.server = createServer(settings.env, async (request, response) => {
      const host = named
        ? configuredBase({ ...settings, port: request.socket.localPort ?? 443 }).host
        : undefined;
      const result = await handler.handleRequest(fromNodeRequest(request, host)).catch((error: unknown) => {
        settings.log("error", "request_failed", { error });
        return jsonResult({ error: "Internal error" }, 500);
      });
      if (!this.server.listening) response.shouldKeepAlive = false;
      sendResult(response, result);
    });
  }

  /** Resolves to the local URL. */
  async listen(): Promise<string> {
    const { host, port } = this.#settings;
    if (!Number.isInteger(port) || port < 0 || port > 65535) {
      throw new Error("The port, or PORT, must be a whole number from 0 to 65535");
    }
    await new Promise<void>((resolve, reject) => {
      const refuse = (error: Error): void =>
        reject(
          codeOf(error) === "EADDRINUSE" ? new Error(`Port ${port} is in use; set PORT to another`) : error,
        );
      this.server.once("error", refuse).listen(port, host, () => {
        this.server.off("error", refuse);
        resolve();
      });
    });
    this.#stopping = undefined;
    // First in line, so that a program's `once` listener is still there to be seen.
    if (listening.size === 0) for (const signal of SIGNALS) process.prependListener(signal, shutDown);
    listening.add(this);
    const bound = (this.server.address() as AddressInfo).port;
    return formatBase(configuredBase({ ...this.#settings, proxy: undefined, port: bound }));
  }

  stop(): Promise<void> {
    listening.delete(this);
    // With no listener left, a second signal ends the process at once.
    if (listening.size === 0) for (const signal of SIGNALS) process.off(signal, shutDown);
    return (this.#stopping ??= drain(this.server));
  }
}
