import type { Webhook } from "../../../generated/calling/types.ts";
import { messageOf } from "../../support/errors.ts";
import { isObject } from "../../support/objects.ts";
import type { Expander, Scope } from "./expander.ts";
import { exchange, type Transport, type WebhookReply, type WebhookRequest } from "./http.ts";
import type { Trace } from "./trace.ts";
import { fieldOf, percentEncode } from "./values.ts";

export interface WebhookTools extends Transport {
  expander: Expander;
  trace: Trace;
}

export type WebhookOutcome = { reply: Record<string, unknown> } | { failure: string };

const stage = "webhook request";

/** Why the platform passes over a webhook without requesting it, if it does. */
export function whySkipped(webhook: Webhook, args: unknown): string | undefined {
  if (!webhook.url) return "it has no url";
  if (!webhook.output && !webhook.expressions) return "it has neither output nor expressions";
  if (webhook.require_args === undefined) return undefined;
  const names = [webhook.require_args].flat();
  const isGiven = (name: string): boolean => fieldOf(args, name) !== undefined;
  return names.some(isGiven) ? undefined : `none of its required arguments (${names.join(", ")}) was given`;
}

function headersOf(webhook: Webhook, credentials: string | undefined): Record<string, string> {
  const headers: Record<string, string> = {
    "content-type": webhook.form_param ? "application/x-www-form-urlencoded" : "application/json",
    "user-agent": "SignalWire-CallFabric/1.0",
  };
  if (credentials !== undefined)
    headers.authorization = `Basic ${Buffer.from(credentials).toString("base64")}`;
  for (const [name, value] of Object.entries(webhook.headers ?? {})) {
    if (typeof value === "string") headers[name.toLowerCase()] = value;
  }
  return headers;
}

function prepare(webhook: Webhook, scope: Scope, { expander, trace }: WebhookTools): WebhookRequest {
  const [, scheme = "", userInfo, address = webhook.url] =
    /^(\w+:\/\/)([^/?#]*)@(.*)$/s.exec(webhook.url) ?? [];
  const credentials = userInfo && process.getBuiltinModule("node:querystring").unescape(userInfo);
  const { args } = scope.data;
  const params =
    webhook.input_args_as_params === true && isObject(args) ? { ...webhook.params, ...args } : webhook.params;
  const url = expander.text(scheme + address, scope);
  const json = params && expander.json(params, scope);
  const method = json !== undefined || webhook.method?.toUpperCase() === "POST" ? "POST" : "GET";
  const headers = headersOf(webhook, credentials);
  const bodyOf = (text: string | undefined): string | undefined =>
    text && webhook.form_param ? `${webhook.form_param}=${percentEncode(text)}` : text;

  const { masker } = trace;
  for (const part of credentials?.split(":") ?? []) masker.hide(part);
  const shown = { url: masker.url(url), headers: masker.headers(headers) };
  trace.add({ stage, kind: "request", method, ...shown, body: bodyOf(json && masker.jsonText(json)) });
  return { method, url, headers, body: bodyOf(json) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function judge(webhook: Webhook, { status, text }: WebhookReply, trace: Trace): WebhookOutcome {
  const body = parseJson(text);
  trace.add({ stage, kind: "reply", status, body: trace.masker.fields(body ?? text.slice(0, 500)) });
  if (body === undefined)
    return { failure: `its reply (status ${status}) is ${text ? "not JSON" : "empty"}` };
  if (Array.isArray(body)) return { reply: { array: body } };
  const reply = isObject(body) ? body : {};
  const isSuccess = status >= 200 && status <= 299;
  const fields = isSuccess ? reply : { ...reply, http_code: status };
  const errorKeys = ["parse_error", "protocol_error", webhook.error_keys ?? []].flat();
  const found = errorKeys.find((key) => fieldOf(fields, key) !== undefined);
  if (found === undefined) return { reply: fields };
  if (found === "http_code" && !isSuccess) return { failure: `it answered with status ${status}` };
  return { failure: `its reply (status ${status}) has the error key "${found}"` };
}

/** Requests a webhook, and gives the fields that its templates see or the reason that it failed. */
export async function callWebhook(
  webhook: Webhook,
  scope: Scope,
  tools: WebhookTools,
): Promise<WebhookOutcome> {
  const request = prepare(webhook, scope, tools);
  const outcome = await exchange(request, tools).then(
    (reply) => judge(webhook, reply, tools.trace),
    (error: unknown) => ({ failure: messageOf(error) }),
  );
  if ("reply" in outcome) return outcome;
  return { failure: `${request.method} ${request.url.replace(/\?.*/s, "")} failed: ${outcome.failure}.` };
}
