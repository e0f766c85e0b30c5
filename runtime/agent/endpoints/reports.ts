import type { DebugEvent, PostPromptReport } from "../../../generated/calling/types.ts";
import { HttpError, jsonResult } from "../../serve/http.ts";
import type { HttpResult } from "../../serve/http.ts";
import type { Visit } from "../../serve/router.ts";
import { isObject } from "../../support/objects.ts";
import type { Config, Summary } from "../config.ts";
import type { Core } from "../core.ts";
import { parsedValue } from "./swaig.ts";

/** A report is sent once, so the shared handlers still get it when the dynamic callback fails. */
async function configFor(core: Core, visit: Visit, callId: unknown): Promise<Config> {
  const fault = core.tokenFault(visit, "call", callId);
  if (fault) throw new HttpError(403, `The token is ${fault}`);
  try {
    return (await core.draftFor(visit)).config;
  } catch (error) {
    core.settings.log("error", "configuration_failed", { call_id: callId, error });
    return core.draft.config;
  }
}

function toSummary(value: unknown): Summary {
  if (value === undefined || value === null) return null;
  return isObject(value) || Array.isArray(value) || typeof value === "string" ? value : JSON.stringify(value);
}

export async function answerPostPrompt(core: Core, visit: Visit): Promise<HttpResult> {
  const report = visit.body as unknown as PostPromptReport;
  const { onSummary, onFetchConversation } = await configFor(core, visit, report.call_id);
  if (report.action === "fetch_conversation") {
    const reply: Pick<PostPromptReport, "conversation_summary"> = {
      conversation_summary: await onFetchConversation?.(report),
    };
    return jsonResult(reply);
  }
  if (onSummary) core.settings.log("debug", "summary_received", { call_id: report.call_id });
  else
    core.settings.log("warn", "summary_dropped", {
      call_id: report.call_id,
      hint: "No onSummary handler is set for this request",
    });
  await onSummary?.(toSummary(visit.body.summary ?? parsedValue(report.post_prompt_data)), report);
  return jsonResult({ success: true });
}

export async function answerDebugEvents(core: Core, visit: Visit): Promise<HttpResult> {
  const raw = visit.body as unknown as DebugEvent;
  const { call_info, ...events }: Partial<DebugEvent> = raw;
  const call_id = call_info?.call_id ?? "";
  const { onDebugEvent } = await configFor(core, visit, call_id);
  for (const [label, data] of Object.entries(events)) {
    core.settings.log("info", "debug_event", { call_id, label, data });
    await onDebugEvent?.({ ...(isObject(data) ? data : { value: data }), label, call_id }, raw);
  }
  return jsonResult({ status: "ok" });
}
