/** Sends one request of the platform's about tools, and reads the answer. */
import type { SWAIG, SWAIGFunction, SwaigRequest } from "../../generated/calling/types.ts";
import { messageOf } from "../support/errors.ts";
import { isObject, own } from "../support/objects.ts";
import type { FAILURE_HEADER, FailureKind } from "../tools/failure.ts";
import { publicPart, quoted, type Network } from "./network.ts";
import { signatureRequest } from "./payloads.ts";
import type { Outcome } from "./result.ts";
import { toolsOf, type Tool } from "./tools.ts";

// Importing the value would load the whole agent runtime.
const KIND_HEADER: typeof FAILURE_HEADER = "x-swaig-failure";

const FAILURES: Record<FailureKind, string> = {
  "unknown-tool": "The agent has no handler for it.",
  refused: "The agent refused the call's token.",
  "invalid-arguments": "The agent refused the arguments.",
  error: "Its handler threw an error, which the agent logs.",
  timeout: "Its handler did not finish in time.",
};

function replyJson(text: string, url: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${publicPart(url)} did not answer with JSON, but: ${quoted(text) || "an empty body"}`);
  }
}

async function callWebhook({ url }: Tool, request: SwaigRequest, network: Network): Promise<Outcome> {
  if (url === undefined) return { failure: "It has no data_map and no web_hook_url." };
  const { text, headers } = await network.request(url, request);
  const output = replyJson(text, url);
  if (!isObject(output)) return { failure: `Its reply is not a JSON object, but: ${quoted(text)}` };
  const kind = headers[KIND_HEADER];
  if (kind !== undefined) return { output, failure: own<string>(FAILURES, kind) ?? quoted(kind) };
  const isEmpty = output.response === undefined && output.action === undefined;
  return isEmpty
    ? { output, failure: `Its reply has no response and no action: ${quoted(text)}` }
    : { output };
}

async function runDataMap({ definition }: Tool, request: SwaigRequest, network: Network): Promise<Outcome> {
  const { simulateDataMap } = await import("../datamap/simulate.ts");
  const options = { call: request, fetch: network.fetch, timeoutMs: network.timeoutMs };
  const { result, stage, failure, trace } = await simulateDataMap(
    definition,
    request.argument.parsed[0],
    options,
  );
  const recovered = Boolean(failure && stage && trace.some(({ kind }) => kind === "reply"));
  return { output: result, failure, recovered, trace };
}

/** Never rejects: whatever goes wrong is the outcome's `failure`. */
export function outcomeOf(tool: Tool, request: SwaigRequest, network: Network): Promise<Outcome> {
  const run = tool.kind === "datamap" ? runDataMap : callWebhook;
  return run(tool, request, network).catch((error: unknown) => ({ failure: messageOf(error) }));
}

/** Asks `url` to define `functions`, or all that it has, as the platform does for `includes`. */
export async function includedTools(
  network: Network,
  url: string,
  functions: string[] = [],
  meta_data?: Record<string, unknown>,
): Promise<Tool[]> {
  const { text } = await network.request(url, signatureRequest(functions, { meta_data }), { signed: true });
  const reply = replyJson(text, url);
  const swaig: SWAIG =
    isObject(reply) && "functions" in reply ? reply : { functions: [reply].flat() as SWAIGFunction[] };
  const definitions = { functions: swaig.functions, defaults: { web_hook_url: url, ...swaig.defaults } };
  return toolsOf(definitions, (address) => network.isLocal(address)).filter(({ name }) => name);
}
