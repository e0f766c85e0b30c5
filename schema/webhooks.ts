/** The bodies that the platform and an agent exchange, which upstream's schema does not describe. */
import type { Dialect, Root, Shape } from "./model.ts";
import {
  anything,
  boolean,
  data,
  either,
  integer,
  like,
  listOf,
  named,
  number,
  object,
  oneOf,
  string,
} from "./shapes.ts";

export interface Webhooks {
  roots: Record<string, Root>;
  definitions: Record<string, Shape>;
}

function each(shape: Shape, keys: string): Record<string, Shape> {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, shape]));
}

const whole = integer();
const callType = oneOf("sip", "phone", "webrtc");
const log = listOf(named("CallLogEntry"));
const envelope = each(string, "content_type! content_disposition! project_id space_id");
const session = {
  ...each(string, "call_id! ai_session_id! app_name! conversation_id caller_id_name"),
  "conversation_type!": oneOf("voice", "chat"),
  ...envelope,
  ...each(data, "global_data SWMLVars SWMLCall"),
  ...each(log, "call_log raw_call_log"),
};
const place = { ...each(string, "context! step"), step_index: whole };
const question = { ...place, key: string, "question_index!": whole };
const sipParts = ["req", "from", "to", "contact"].flatMap((part) =>
  ["user", "host", "uri"].map((piece) => `sip_${part}_${piece}`),
);

/** Events gain keys without notice. */
function event(keys: Record<string, Shape>): Shape {
  return object(keys, anything);
}

const definitions: Record<string, Shape> = {
  Call: object({
    ...each(string, "call_id! node_id! segment_id! call_state! from! to! project_id! space_id!"),
    "direction!": oneOf("inbound", "outbound"),
    "type!": callType,
    "headers!": listOf(object(each(string, "name! value!"))),
    ...each(string, "tag from_number to_number"),
    dial_winner: oneOf("true"),
    parent: object({ "device_type!": callType, ...each(string, "call_id! node_id!") }),
    peer: object(each(string, "call_id! node_id!")),
    sip_data: object({ ...each(string, `${sipParts.join(" ")} sip_contact_port`), sip_contact_params: data }),
  }),
  DocumentRequest: object({ "call!": named("Call"), ...each(data, "vars! envs! params!") }),

  ParsedText: object({ "parsed!": listOf(data), "raw!": string, substituted: string }),
  CallLogEntry: event({ ...each(string, "role! content!"), timestamp: whole, tool_calls: listOf(data) }),
  SwaigLogEntry: event({ ...each(string, "command_name! command_arg!"), "epoch_time!": whole }),

  SwaigRequest: object({
    ...each(string, "function! description! version! meta_data_token!"),
    "argument!": named("ParsedText"),
    ...each(data, "argument_desc! meta_data!"),
    ...each(boolean, "channel_active! channel_offhook! channel_ready! fatal_error"),
    ...session,
    ...each(string, "caller_id_num error_reason args input"),
  }),
  SwaigResponse: like("ai.SWAIG.functions.data_map.output"),
  SignatureRequest: object({
    "action!": oneOf("get_signature"),
    "functions!": listOf(string),
    ...each(string, "version! meta_data_token"),
    meta_data: data,
    ...envelope,
  }),

  PostPromptReport: object({
    "action!": oneOf("post_conversation", "fetch_conversation"),
    ...session,
    post_prompt_data: named("ParsedText"),
    swaig_log: listOf(named("SwaigLogEntry")),
    ...each(string, "ai_id_tag conversation_summary caller_id_number call_ended_by"),
    ...each(whole, "call_start_date call_answer_date call_end_date ai_start_date ai_end_date"),
    hard_timeout: boolean,
    ...each(listOf(data), "call_timeline times"),
    previous_contexts: listOf(listOf(data)),
    ...each(
      number,
      `total_minutes total_input_tokens total_output_tokens total_wire_input_tokens total_wire_output_tokens
       total_wire_input_tokens_per_minute total_wire_output_tokens_per_minute total_tts_chars
       total_tts_chars_per_min total_asr_minutes total_asr_cost_factor`,
    ),
  }),

  DebugEvent: event({
    "call_info!": event(each(string, "call_id! project_id space_id conversation_type")),
    session_start: event(each(string, "model tts_engine tts_voice language")),
    session_end: event({
      "reason!": oneOf("normal", "hard_timeout", "end_call", "error"),
      ...each(whole, "duration_ms! input_tokens! output_tokens!"),
    }),
    speech_detect: event(each(string, "text! source!")),
    barge: event({ barge_type: oneOf("transparent", "normal"), barge_elapsed_ms: whole }),
    filler: event({ "text!": string, "filler_type!": oneOf("function", "thinking") }),
    hold: event({ "event!": oneOf("hold", "unhold"), timeout: whole }),
    function_call: event({ "function!": string, "duration_ms!": whole }),
    swaig_call: named("SwaigLogEntry"),
    process_action: data,
    webhook_fail: event({ ...each(string, "error! request_url!"), ...each(whole, "attempts! http_code!") }),
    step_change: event(each(string, "from_step to_step! trigger")),
    context_change: event(each(string, "from_context to_context! trigger")),
    gather_start: event({ ...place, output_key: string, "total_questions!": whole }),
    gather_question: event({ ...question, "requires_confirm!": boolean }),
    gather_answer: event({ ...question, "attempt!": whole, "confirmed!": boolean }),
    gather_reject: event({ ...question, "attempt!": whole, reason: string }),
    gather_complete: event({ ...place, ...each(string, "output_key completion_action"), "answered!": whole }),
    llm_error: event(each(string, "event! model")),
    voice_error: event(each(string, "event! engine! voice! fallback_engine! fallback_voice!")),
    consolidation: event({ "event!": string, ...each(whole, "token_count! limit!") }),
    conversation_add: named("CallLogEntry"),
    llm_request: event({ "model!": string, ...each(whole, "prompt_tokens! conversation_tokens!") }),
    llm_response: event({
      "model!": string,
      ...each(whole, "output_tokens! duration_ms!"),
      "success!": boolean,
    }),
    attention_timeout: either(event({ "timeout_ms!": whole }), oneOf(null)),
  }),
};

export const webhooks: Partial<Record<Dialect, Webhooks>> = {
  calling: {
    roots: {
      document_request: { definition: "DocumentRequest", direction: "receive" },
      swaig_request: { definition: "SwaigRequest", direction: "receive" },
      swaig_response: { definition: "SwaigResponse", direction: "send" },
      signature_request: { definition: "SignatureRequest", direction: "receive" },
      post_prompt_report: { definition: "PostPromptReport", direction: "receive" },
      debug_event: { definition: "DebugEvent", direction: "receive" },
    },
    definitions,
  },
};
