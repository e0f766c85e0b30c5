import { tmpdir } from "node:os";
import type { LogOptions } from "../../serve/log.ts";
import type { McpCommand } from "../connection.ts";
import { ConfigSection, type Environment } from "./config-section.ts";
import { parseRate, type Rate } from "./rate-limit.ts";

export const MAX_SECONDS = 3600;

export interface ServiceConfig {
  name: string;
  description: string;
  /** Before variables are filled in, since they may be secrets. */
  writtenCommand: unknown;
  target: McpCommand;
  /** Where each child gets a temporary folder of its own. */
  sandboxDir: string | undefined;
  keepWarm: boolean;
}

export interface SessionConfig {
  idleSeconds: number;
  requestSeconds: number;
  maxPerService: number;
  maxTotal: number;
}

export interface GatewayConfig {
  server: { host: string; port: number; user: string; password?: string; token?: string };
  services: Map<string, ServiceConfig>;
  session: SessionConfig;
  rates: Record<"other" | "tools" | "call" | "delete", Rate[]>;
  logging: { level: LogOptions["logLevel"]; file?: string };
}

function readServer(root: ConfigSection): GatewayConfig["server"] {
  const server = root.section("server", ["host", "port", "auth_user", "auth_password", "auth_token"]);
  const [password, token] = [server.text("auth_password"), server.text("auth_token")];
  if (!password && !token)
    server.fail("auth_token", "or server.auth_password must be set. There is no default.");
  if (password === "changeme")
    server.fail("auth_password", 'is "changeme", which everyone knows. Choose another.');
  const [host, port] = [server.text("host") ?? "0.0.0.0", server.number("port", 8080, 0, 65_535)];
  return { host, port, user: server.text("auth_user") ?? "admin", password, token };
}

const CPU_SECONDS = 300;
const NOBODY = 65_534;

function readService(
  name: string,
  service: ConfigSection,
  sandboxDir: string,
  env: Environment,
): ServiceConfig {
  const command = service.texts("command");
  if (!command?.[0] || !Array.isArray(service.raw("command"))) {
    service.fail(
      "command",
      'must be a list: the program, then each argument, as in ["npx", "-y", "a-server"].',
    );
  }
  const sandbox = service.section("sandbox", [
    "enabled",
    "resource_limits",
    "restricted_env",
    "working_dir",
    "drop_privileges",
  ]);
  const sandboxed = sandbox.flag("enabled", true);
  const uses = (key: string, fallback: boolean): boolean => sandbox.flag(key, fallback) && sandboxed;
  const given = service.section("env");
  const id = uses("drop_privileges", false) && process.getuid?.() === 0 ? NOBODY : undefined;
  return {
    name,
    description: service.text("description") ?? "",
    writtenCommand: service.raw("command"),
    sandboxDir: sandboxed ? sandboxDir : undefined,
    keepWarm: service.flag("keep_warm", false),
    target: {
      command,
      env: {
        ...(uses("restricted_env", true) ? {} : env),
        ...Object.fromEntries(given.keys.map((key) => [key, given.text(key) ?? ""])),
      },
      cwd: sandbox.text("working_dir"),
      cpuSeconds: uses("resource_limits", true) ? CPU_SECONDS : undefined,
      uid: id,
      gid: id,
    },
  };
}

function readServices(root: ConfigSection, sandboxDir: string, env: Environment): GatewayConfig["services"] {
  const section = root.section("services");
  const services: GatewayConfig["services"] = new Map();
  for (const name of section.keys) {
    if (!/^[\w-]{1,64}$/.test(name))
      section.fail(name, "must be named with up to 64 letters, digits, - or _.");
    const service = section.section(name, [
      "command",
      "description",
      "enabled",
      "env",
      "keep_warm",
      "sandbox",
    ]);
    if (service.flag("enabled", true)) services.set(name, readService(name, service, sandboxDir, env));
  }
  return services;
}

/** One request a second from each of the 500 sessions that may be open. */
const DEFAULT_RATE = "30000 per minute";

function readRates(root: ConfigSection): GatewayConfig["rates"] {
  const limits = root.section("rate_limiting", [
    "default_limits",
    "tools_limit",
    "call_limit",
    "session_delete_limit",
    "storage_uri",
  ]);
  const rates = (key: string): Rate[] =>
    (limits.texts(key) ?? [DEFAULT_RATE]).map(
      (text) => parseRate(text) ?? limits.fail(key, `must read like "100 per minute"; not "${text}".`),
    );
  return {
    other: rates("default_limits"),
    tools: rates("tools_limit"),
    call: rates("call_limit"),
    delete: rates("session_delete_limit"),
  };
}

function readLogging(root: ConfigSection): GatewayConfig["logging"] {
  const logging = root.section("logging", ["level", "file"]);
  const given = (logging.text("level") ?? "info").toLowerCase().replace("warning", "warn");
  const levels = ["debug", "info", "warn", "error", "off"] as const;
  const level = levels.find((name) => name === given) ?? logging.fail("level", `takes ${levels.join(", ")}.`);
  return { level, file: logging.text("file") };
}

/** Checks the value of a configuration file, and fills in its variables and defaults. */
export function gatewayConfig(value: unknown, env: Environment = process.env): GatewayConfig {
  const root = new ConfigSection(value, "", env, [
    "server",
    "services",
    "session",
    "rate_limiting",
    "logging",
  ]);
  const session = root.section("session", [
    "default_timeout",
    "request_timeout",
    "cleanup_interval",
    "max_sessions_per_service",
    "max_total_sessions",
    "sandbox_dir",
  ]);
  return {
    server: readServer(root),
    services: readServices(root, session.text("sandbox_dir") ?? tmpdir(), env),
    session: {
      idleSeconds: session.number("default_timeout", 300, 0.1, MAX_SECONDS),
      requestSeconds: session.number("request_timeout", 30, 0.1, MAX_SECONDS),
      maxPerService: session.number("max_sessions_per_service", 100, 1, 100_000),
      maxTotal: session.number("max_total_sessions", 500, 1, 100_000),
    },
    rates: readRates(root),
    logging: readLogging(root),
  };
}
