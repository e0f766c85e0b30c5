import { mapValues } from "../support/objects.ts";
import { brokenLimit } from "../validate/survey.ts";
import type { Call } from "./call.ts";
import { PLATFORM } from "./limits.ts";
import { exchange, withoutCredentials } from "./network.ts";
import { fieldsOf, numberOr, textOf } from "./verb.ts";

const CALL_HEADER = /^(?:accept|authorization|content-type|range|x-.*)$/i;
const SAVED = [
  "request_response",
  "request_response_code",
  "request_response_body",
  "request_response_headers",
];

function headersOf(call: Call, given: unknown): Record<string, string> {
  const headers = mapValues(fieldsOf(given), textOf);
  for (const name of call.dialect === "calling" ? Object.keys(headers) : []) {
    if (CALL_HEADER.test(name)) continue;
    call.warn(`The header ${name} is not sent: only Accept, Authorization, Content-Type, Range and X-… are.`);
    delete headers[name];
  }
  return headers;
}

function saveVariables(call: Call, url: string, text: string): void {
  try {
    const value: unknown = JSON.parse(text);
    if (!brokenLimit(value)) call.vars.request_response = value;
  } catch {
    call.warn(`The reply from ${url} is not JSON, so request_response is not set.`);
  }
}

async function send(call: Call, args: Record<string, unknown>): Promise<string> {
  const isCall = call.dialect === "calling";
  const url = textOf(args.url);
  const method = textOf(args.method ?? "POST").toUpperCase();
  const summary = `${method} ${withoutCredentials(url)}`;
  if (!isCall && call.count("requests") > PLATFORM.messageRequests) {
    call.note("request", `${summary} → limit_exceeded`);
    return "limit_exceeded";
  }
  const asked = numberOr(args.timeout, 0);
  const timeoutSeconds = isCall ? asked : Math.min(asked || Infinity, PLATFORM.messageRequestSeconds);
  const headers = headersOf(call, args.headers);
  const reply = await exchange(call.network, { url, method, headers, body: args.body, timeoutSeconds });

  if ("failure" in reply) {
    call.note(
      "request",
      `${summary} → ${reply.failure === "unanswered" ? "failed" : `failed: ${reply.cause}`}`,
    );
    if (reply.failure === "unanswered") call.warn(`${summary} was not sent: ${reply.cause}.`);
    if (reply.failure !== "timeout") return "failed";
    call.wait(timeoutSeconds);
    return isCall ? "failed" : "timeout";
  }
  call.note("request", `${summary} → ${reply.status}`);
  call.spend(reply.text.length);
  const { vars } = call;
  vars.request_response_code = reply.status;
  vars.request_response_body = Buffer.from(reply.text).toString("utf8", 0, PLATFORM.savedBodyBytes);
  if (isCall)
    vars.request_response_headers = Object.fromEntries([...reply.headers].slice(0, PLATFORM.savedHeaders));
  if (textOf(args.save_variables) === "true") saveVariables(call, withoutCredentials(url), reply.text);
  return reply.ok ? "success" : "failed";
}

export async function request(call: Call, args: Record<string, unknown>): Promise<void> {
  for (const name of SAVED) delete call.vars[name];
  const result = await send(call, args);
  call.vars.request_result = result;
  if (call.dialect === "calling") Object.assign(call.vars, { request_url: args.url, return_value: result });
}
