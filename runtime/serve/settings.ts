import { refuseMisspelt } from "../support/options.ts";
import { nodeCrypto } from "./crypto.ts";
import { createLog } from "./log.ts";
import type { Log, LogOptions } from "./log.ts";

/** Stands in for `process.env`. */
export type EnvProvider = ((name: string) => string | null | undefined) | Record<string, string | undefined>;

/** Reads one variable. An empty one counts as unset. */
export type Env = (name: string) => string | undefined;

export interface ServerOptions extends LogOptions {
  /** Default: `0.0.0.0`. */
  host?: string;
  /** `PORT` overrides it. Default: 3000. */
  port?: number;
  envProvider?: EnvProvider;
}

export interface ServiceOptions extends ServerOptions {
  name?: string;
  /** Default: `/`. */
  route?: string;
  /** Default: `SWML_BASIC_AUTH_USER`, else `signalwire`. */
  authUser?: string;
  /** Default: `SWML_BASIC_AUTH_PASSWORD`, else a random one that lasts as long as the process. */
  authPassword?: string;
  /** With it, document fetches must be signed. Default: `SIGNALWIRE_SIGNING_KEY`. */
  signingKey?: string;
  /** Checks signatures against the forwarded host and scheme. Default: `SWML_TRUST_PROXY_HEADERS`. */
  trustProxyForSignature?: boolean;
  /** Default: 10 MiB. */
  maxBodyBytes?: number;
}

export interface ServerSettings {
  readonly host: string;
  readonly port: number;
  readonly env: Env;
  readonly log: Log;
  /** `SWML_PROXY_URL_BASE`, in parts. */
  readonly proxy: BaseUrl | undefined;
}

export interface Settings extends ServerSettings {
  readonly name: string;
  /** Without a trailing slash, so that the root is the empty string. */
  route: string;
  readonly user: string;
  readonly password: string;
  readonly passwordIsGenerated: boolean;
  readonly signingKey: string | undefined;
  readonly trustProxy: boolean;
  readonly maxBodyBytes: number;
}

export interface BaseUrl {
  scheme: string;
  host: string;
  /** Without a trailing slash. */
  path: string;
}

export function parseBaseUrl(text: string, label: string): BaseUrl {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search) {
    throw new Error(
      `${label} must be an http or https URL without a query, such as https://agent.example.com`,
    );
  }
  return { scheme: url.protocol.slice(0, -1), host: url.host, path: url.pathname.replace(/\/+$/, "") };
}

export function isOn(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? "");
}

export function normaliseRoute(route: string): string {
  const segments = route.split("/").filter(Boolean);
  if (!segments.every((segment) => /^(?!\.+$)[\w.~-]+$/.test(segment))) {
    throw new Error(`The route ${JSON.stringify(route)} may hold only ASCII letters, digits and / _ . ~ -`);
  }
  return segments.map((segment) => `/${segment}`).join("");
}

export function serverSettings(name: string, options: ServerOptions): ServerSettings {
  const { envProvider = process.env, host = "0.0.0.0" } = options;
  const env: Env = (key) =>
    (typeof envProvider === "function" ? envProvider(key) : envProvider[key]) || undefined;
  const proxy = env("SWML_PROXY_URL_BASE");
  return {
    host,
    port: Number(env("PORT") ?? options.port ?? 3000),
    env,
    log: createLog(name, options, env("SIGNALWIRE_LOG_LEVEL")),
    proxy: proxy === undefined ? undefined : parseBaseUrl(proxy, "SWML_PROXY_URL_BASE"),
  };
}

export function serviceSettings(name: string, options: ServiceOptions): Settings {
  refuseMisspelt(name, options, [
    "authUser",
    "authPassword",
    "signingKey",
    "trustProxyForSignature",
    "maxBodyBytes",
    "envProvider",
    "logLevel",
  ]);
  const server = serverSettings(name, options);
  const { env } = server;
  const user = options.authUser || env("SWML_BASIC_AUTH_USER") || "signalwire";
  if (user.includes(":")) throw new Error("A basic-auth user name cannot hold a colon");
  const password = options.authPassword || env("SWML_BASIC_AUTH_PASSWORD");
  return {
    ...server,
    name,
    route: normaliseRoute(options.route ?? "/"),
    user,
    password: password ?? nodeCrypto().randomBytes(24).toString("base64url"),
    passwordIsGenerated: password === undefined,
    signingKey: options.signingKey || env("SIGNALWIRE_SIGNING_KEY"),
    trustProxy: options.trustProxyForSignature ?? isOn(env("SWML_TRUST_PROXY_HEADERS")),
    maxBodyBytes: options.maxBodyBytes ?? 10 * 1024 * 1024,
  };
}
