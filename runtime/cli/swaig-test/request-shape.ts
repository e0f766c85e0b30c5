/** The flags that shape what the agent is sent, as options of the test kit. */
import { isObject, mapValues, own } from "../../support/objects.ts";
import type { CallOptions } from "../../testing/options.ts";
import { oneOf, UsageError } from "../command.ts";
import type { Flags } from "./flags.ts";
import { guessValue, jsonObject, jsonValue, pairs } from "./values.ts";

export type RequestShape = CallOptions & { timeoutMs: number };

interface Override {
  path: string[];
  value(current: unknown): unknown;
}

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;
const DOCUMENT_REQUEST_FIELDS = new Set(["call", "vars", "envs", "params"]);
const MAX_TIMEOUT_SECONDS = 86_400;

function pathOf(flag: string, dotted: string): string[] {
  // The SDK guides spell it `state`; the platform sends `call_state`.
  const path = (dotted === "call.state" ? "call.call_state" : dotted).split(".");
  if (path.includes(""))
    throw new UsageError(`${flag} takes a path such as call.direction; not "${dotted}".`);
  return path;
}

function overridesOf(flags: Flags): Override[] {
  const plain = pairs("--override", flags.override).map(([dotted, text]) => ({
    path: pathOf("--override", dotted),
    value: (current: unknown) => (typeof current === "string" ? text : guessValue(text)),
  }));
  const json = pairs("--override-json", flags["override-json"]).map(([dotted, text]) => {
    const value = jsonValue(`--override-json ${dotted}`, text);
    return { path: pathOf("--override-json", dotted), value: () => value };
  });
  return [...plain, ...json];
}

function overridden(current: unknown, { path: [key, ...path], value }: Override): unknown {
  if (key === undefined) return value(current);
  if (Array.isArray(current) && /^\d+$/.test(key)) {
    return current.toSpliced(Number(key), 1, overridden(current[Number(key)], { path, value }));
  }
  const fields = isObject(current) ? current : {};
  return { ...fields, [key]: overridden(own(fields, key), { path, value }) };
}

function headersOf(flags: Flags): Record<string, string> {
  const headers = pairs("--header", flags.header);
  const bad = headers.find(([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[\r\n]/.test(value));
  if (bad) throw new UsageError(`--header takes NAME=VALUE on one line; "${bad[0]}" is not such a header.`);
  return Object.fromEntries(headers);
}

function timeoutOf({ timeout = "30" }: Flags): number {
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return Math.ceil(seconds * 1000);
  throw new UsageError(
    `--timeout takes seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}; not "${timeout}".`,
  );
}

export function requestShapeOf(flags: Flags): RequestShape {
  const query = jsonObject("--query-params", flags["query-params"]);
  const userVariables = { ...jsonObject("--user-vars", flags["user-vars"]), ...query };
  const overrides = overridesOf(flags);
  const forTools = overrides.filter(({ path }) => !DOCUMENT_REQUEST_FIELDS.has(path[0] ?? ""));
  const direction = flags["call-direction"] ?? "inbound";
  return {
    call: {
      type: oneOf("--call-type", flags["call-type"] ?? "webrtc", ["sip", "webrtc", "phone"]),
      direction: oneOf("--call-direction", direction, ["inbound", "outbound"]),
      call_state: flags["call-state"],
      call_id: flags["call-id"],
      project_id: flags["project-id"],
      space_id: flags["space-id"],
      from: flags["from-number"],
      to: flags["to-extension"],
    },
    vars: { userVariables },
    query: mapValues(query, (value) => (typeof value === "string" ? value : JSON.stringify(value))),
    headers: headersOf(flags),
    method: oneOf("--method", flags.method?.toUpperCase() ?? "POST", METHODS),
    body: jsonObject("--body", flags.body),
    fullData: flags["fake-full-data"],
    toolData: jsonObject("--custom-data", flags["custom-data"]),
    timeoutMs: timeoutOf(flags),
    editDocumentRequest: (request) => overrides.reduce<unknown>(overridden, request) as typeof request,
    editToolRequest: (request) => forTools.reduce<unknown>(overridden, request) as typeof request,
  };
}
