import type {
  AiConfig,
  CallLogEntry,
  PostPromptReport,
  SwaigRequest,
} from "../../generated/calling/types.ts";
import { nodeCrypto } from "../serve/crypto.ts";
import { callLogOf, swaigLogOf, toolCallEntry, type CallEvent } from "./history.ts";
import type { Line } from "./line.ts";
import { merged, postPromptReport, swaigRequest } from "./payloads.ts";
import type { CallState } from "./state.ts";
import type { Tool } from "./tools.ts";

type SharedFields = keyof SwaigRequest & keyof PostPromptReport;

/** Writes the requests of one conversation, from what has happened in it so far. */
export class Session {
  readonly #id = nodeCrypto().randomUUID();
  readonly #startedAt = Date.now();
  readonly #line: Line;
  readonly #ai: Partial<AiConfig>;
  readonly #state: CallState;
  readonly #events: readonly CallEvent[];

  constructor(line: Line, ai: Partial<AiConfig>, state: CallState, events: readonly CallEvent[]) {
    this.#line = line;
    this.#ai = ai;
    this.#state = state;
    this.#events = events;
  }

  toolRequest(tool: Tool, args: object): SwaigRequest {
    const { fullData, toolData, editToolRequest } = this.#line.options;
    const { swaig_post_conversation, swaig_post_swml_vars } = this.#ai.params ?? {};
    const request = swaigRequest(tool.name, args, {
      ...this.#shared(),
      ...(fullData || swaig_post_swml_vars ? this.#variables() : {}),
      ...(fullData || swaig_post_conversation
        ? this.#logs(toolCallEntry(tool.name, args, this.#events.length))
        : {}),
      conversation_id: fullData ? this.#id : undefined,
      caller_id_num: this.#line.request.call?.from,
      description: tool.description,
      argument_desc: { ...tool.parameters },
      meta_data: this.#state.metadata(tool),
      meta_data_token:
        tool.definition.meta_data_token ?? nodeCrypto().createHash("sha256").update(tool.scope).digest("hex"),
    });
    const custom = merged(request, toolData);
    return editToolRequest?.(custom) ?? custom;
  }

  report(summary: object | string): PostPromptReport {
    const [start, end] = [this.#startedAt * 1000, Date.now() * 1000];
    return postPromptReport(summary, {
      ...this.#shared(),
      ...this.#variables(),
      ...this.#logs(),
      caller_id_number: this.#line.request.call?.from,
      swaig_log: swaigLogOf(this.#events),
      call_start_date: start,
      call_answer_date: start,
      ai_start_date: start,
      ai_end_date: end,
      call_end_date: end,
    });
  }

  #shared(): Partial<Pick<SwaigRequest, SharedFields>> {
    const { callId, request } = this.#line;
    return {
      call_id: callId,
      ai_session_id: this.#id,
      project_id: request.call?.project_id,
      space_id: request.call?.space_id,
      caller_id_name: "Test Caller",
      global_data: this.#state.globalData,
    };
  }

  #variables(): Pick<SwaigRequest, "SWMLVars" | "SWMLCall"> {
    const { vars, call } = this.#line.request;
    const wanted = this.#ai.params?.swaig_post_swml_vars;
    const named = Array.isArray(wanted) && Object.entries(vars).filter(([name]) => wanted.includes(name));
    return { SWMLVars: named ? Object.fromEntries(named) : vars, SWMLCall: { ...call } };
  }

  #logs(...latest: CallLogEntry[]): Pick<SwaigRequest, "call_log" | "raw_call_log"> {
    const { text, pom } = this.#ai.prompt ?? {};
    const log = [
      { role: "system", content: text ?? JSON.stringify(pom ?? "") },
      ...callLogOf(this.#events),
      ...latest,
    ];
    return { call_log: log, raw_call_log: log };
  }
}
