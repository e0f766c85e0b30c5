import type { DataMap } from "../../generated/calling/types.ts";
import { isObject } from "../support/objects.ts";
import { Execution, type Answer } from "./simulator/execution.ts";
import { Expander } from "./simulator/expander.ts";
import type { WebhookFetch } from "./simulator/http.ts";
import { loadPhoneFormatter } from "./simulator/phone.ts";
import { Trace, type TraceEvent } from "./simulator/trace.ts";
import { CALL_FIELDS, parameterNames } from "./template/stages.ts";

export type { WebhookFetch } from "./simulator/http.ts";
export { formatTrace, type TraceEvent } from "./simulator/trace.ts";

/** A SWAIG function, as it stands in a document or comes from `toSwaigFunction()`. */
export interface SimulatedFunction {
  function?: string;
  parameters?: { properties?: object };
  meta_data?: object;
  data_map?: DataMap;
}

export interface SimulateOptions {
  /**
   * What the platform knows of the call. A SWAIG request will do: `call_id`, `caller_id_num` and the like,
   * `global_data`, `meta_data` (which replaces the function's own) and `prompt_vars` are read.
   */
  call?: object;
  /** Answers the webhook in place of the network. */
  fetch?: WebhookFetch;
  /** For the whole request. The platform allows 120 seconds, which is the default. */
  timeoutMs?: number;
  /** The time that `@{strftime_tz}` prints. */
  now?: Date;
}

export interface DataMapRun extends Answer {
  /** What went wrong, such as a failed request. `result` is then what the platform would go on to answer. */
  failure?: string;
  /** Each stage's work, with credentials masked. */
  trace: TraceEvent[];
}

function callData(
  tool: SimulatedFunction,
  args: object,
  call: Record<string, unknown>,
): Record<string, unknown> {
  const objectAt = (key: string): object | undefined => (isObject(call[key]) ? call[key] : undefined);
  const facts = Object.fromEntries(CALL_FIELDS.map((name) => [name, call[name]]));
  const promptVars = objectAt("prompt_vars") ?? {};
  return {
    ...promptVars,
    ...facts,
    function: tool.function,
    args,
    global_data: objectAt("global_data"),
    meta_data: objectAt("meta_data") ?? tool.meta_data,
    prompt_vars: promptVars,
  };
}

/** Runs a function's `data_map` as the platform would. A failing API is part of the result, not an exception. */
export async function simulateDataMap(
  tool: SimulatedFunction,
  args: object = {},
  { call, fetch = globalThis.fetch, timeoutMs = 120_000, now = new Date() }: SimulateOptions = {},
): Promise<DataMapRun> {
  if (!tool.data_map) throw new Error(`The function "${tool.function}" has no data_map to simulate.`);
  const trace = new Trace();
  const data = callData(tool, args, { ...call });
  // Their secrets can reach a URL or a sentence under any name.
  trace.masker.fields([data.global_data, data.meta_data]);

  const usesPhones = /[{:]fmt_ph[: ]/i.test(JSON.stringify(tool.data_map));
  const formatPhone = usesPhones ? await loadPhoneFormatter() : (number: string): string => number;
  const expander = new Expander({ now, formatPhone }, trace);
  const parameters = parameterNames(tool.parameters?.properties);
  const execution = new Execution({ data, parameters }, { expander, trace, fetch, timeoutMs });

  const answer = await execution.run(tool.data_map);
  const failure = execution.failure && trace.masker.scrub(execution.failure);
  return { ...answer, ...(failure && { failure }), trace: trace.masked() };
}
