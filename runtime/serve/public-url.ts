import { headerOf, HttpError } from "./http.ts";
import type { HttpRequest } from "./http.ts";
import { isOn } from "./settings.ts";
import type { BaseUrl, ServerSettings } from "./settings.ts";

const HOST = /^(?:[\w.-]{1,253}|\[[\da-f:.]{2,45}\])(?::\d{1,5})?$/i;

/** What the proxy nearest the caller reported. */
function forwarded(request: HttpRequest, part: "host" | "proto"): string | undefined {
  const legacy = headerOf(request, part === "host" ? "x-forwarded-host" : "x-forwarded-proto");
  if (legacy) return legacy.split(",", 1)[0]?.trim();
  const pairs = headerOf(request, "forwarded")?.split(",", 1)[0]?.split(";");
  const pair = pairs?.find((each) => each.trim().toLowerCase().startsWith(`${part}=`));
  return pair
    ?.slice(pair.indexOf("=") + 1)
    .replaceAll('"', "")
    .trim();
}

/** Where the service is reached when no request says so. */
export function configuredBase({ proxy, env, host, port }: ServerSettings): BaseUrl {
  if (proxy) return proxy;
  const secure = isOn(env("SWML_SSL_ENABLED"));
  const bound = host === "0.0.0.0" || host === "::" ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const name = (secure && env("SWML_DOMAIN")) || bound;
  return {
    scheme: secure ? "https" : "http",
    host: port === (secure ? 443 : 80) ? name : `${name}:${port}`,
    path: "",
  };
}

/** Where the caller reached the service. The request's part in it is checked, as it goes into documents. */
export function requestBase(
  { proxy }: ServerSettings,
  request: HttpRequest,
  trustForwarded: boolean,
): BaseUrl {
  if (proxy) return proxy;
  const { origin, prefix = "" } = request;
  const separator = origin.indexOf("://");
  const scheme = (trustForwarded && forwarded(request, "proto")?.toLowerCase()) || origin.slice(0, separator);
  const host = (trustForwarded && forwarded(request, "host")) || origin.slice(separator + 3);
  if ((scheme !== "https" && scheme !== "http") || !HOST.test(host)) {
    throw new HttpError(400, "The request's host or scheme is not valid");
  }
  return { scheme, host, path: prefix && escapeUrlText(prefix) };
}

/** Percent-encodes what a URL cannot hold, and leaves existing escapes alone. */
export function escapeUrlText(text: string): string {
  return text.replace(/[^\w.~!$&'()*+,;=:@/?%-]+/g, (run) =>
    Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
}

export function formatBase({ scheme, host, path }: BaseUrl, credentials = ""): string {
  return `${scheme}://${credentials}${host}${path}`;
}

/** `user:password@`, as a URL holds it. */
export function urlCredentials(user: string, password: string): string {
  return `${encodeURIComponent(user)}:${encodeURIComponent(password)}@`;
}
