/** What the platform sends, with made-up values for whatever is not given. */
import type {
  Call,
  DocumentRequest,
  ParsedText,
  PostPromptReport,
  SignatureRequest,
  SwaigRequest,
} from "../../generated/calling/types.ts";
import { nodeCrypto } from "../serve/crypto.ts";
import { isObject, own } from "../support/objects.ts";

const CALLER = "+15555550123";
const CALLED = "+15555550100";
const SIP_HOST = "sip.example.com";

function newId(): string {
  return nodeCrypto().randomUUID();
}

/** `changes` laid over `base`, object within object. `undefined` changes nothing. */
export function merged<Base extends object>(base: Base, changes: object = {}): Base {
  const entries = Object.entries(changes).flatMap(([key, value]): [string, unknown][] => {
    const current = own(base as Record<string, unknown>, key);
    if (value === undefined) return [];
    return [[key, isObject(current) && isObject(value) ? merged(current, value) : value]];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

function sipParts(address: string): { user: string; host: string; uri: string } {
  const [user = "", host = SIP_HOST] = address.replace(/^sips?:/, "").split("@");
  return { user, host, uri: `${user}@${host}` };
}

function addressing({
  type = "phone",
  ...given
}: Partial<Call>): Pick<Call, "type" | "from" | "to"> & Partial<Call> {
  const from = given.from ?? (type === "webrtc" ? "caller@example.com" : CALLER);
  const to = given.to ?? (type === "webrtc" ? "agent@example.com" : CALLED);
  if (type === "phone") return { type, from, to, from_number: from, to_number: to };
  if (type === "webrtc") return { type, from, to, headers: [{ name: "User-Agent", value: "Test browser" }] };
  const [caller, called] = [sipParts(from), sipParts(to)];
  const sip_data: Call["sip_data"] = {
    sip_from_user: caller.user,
    sip_from_host: caller.host,
    sip_from_uri: caller.uri,
    sip_to_user: called.user,
    sip_to_host: called.host,
    sip_to_uri: called.uri,
    sip_req_user: called.user,
    sip_req_host: called.host,
    sip_req_uri: called.uri,
  };
  return { type, from, to, sip_data, headers: [{ name: "User-Agent", value: "Test SIP phone" }] };
}

/** The body of a request for a document. The call is an inbound phone call unless `call` says otherwise. */
export function documentRequest(
  fields: Partial<Omit<DocumentRequest, "call">> & { call?: Partial<Call> } = {},
): DocumentRequest {
  const call: Call = {
    call_id: newId(),
    node_id: newId(),
    segment_id: newId(),
    project_id: newId(),
    space_id: newId(),
    call_state: "created",
    direction: "inbound",
    headers: [],
    ...addressing(fields.call ?? {}),
  };
  return merged({ call, vars: {}, envs: {}, params: {} }, fields);
}

function parsedText(value: object | string): ParsedText {
  if (typeof value === "string") return { parsed: [], raw: value };
  const raw = JSON.stringify(value);
  return { parsed: [JSON.parse(raw)], raw };
}

function sessionFields(): Pick<SwaigRequest, "call_id" | "ai_session_id" | "app_name" | "conversation_type"> {
  return { call_id: newId(), ai_session_id: newId(), app_name: "swml app", conversation_type: "voice" };
}

/** The body of a call to a tool. */
export function swaigRequest(
  tool: string,
  args: object = {},
  fields: Partial<SwaigRequest> = {},
): SwaigRequest {
  const request: SwaigRequest = {
    function: tool,
    argument: parsedText(args),
    argument_desc: {},
    description: "",
    ...sessionFields(),
    meta_data: {},
    meta_data_token: "",
    channel_active: true,
    channel_offhook: true,
    channel_ready: true,
    content_type: "text/swaig",
    content_disposition: "SWAIG Function",
    version: "2.0",
  };
  return merged(request, fields);
}

/** The body of a request for the definitions of included tools. */
export function signatureRequest(
  functions: string[],
  fields: Partial<SignatureRequest> = {},
): SignatureRequest {
  const request: SignatureRequest = {
    action: "get_signature",
    functions,
    version: "2.0",
    content_type: "text/swaig",
    content_disposition: "function signature request",
  };
  return merged(request, fields);
}

/** The report that ends a conversation. `summary` is what the model answered to the post-prompt. */
export function postPromptReport(
  summary: object | string,
  fields: Partial<PostPromptReport> = {},
): PostPromptReport {
  const report: PostPromptReport = {
    action: "post_conversation",
    content_type: "text/json",
    content_disposition: "agent.summary",
    ...sessionFields(),
    post_prompt_data: parsedText(summary),
    call_log: [],
    raw_call_log: [],
    swaig_log: [],
    global_data: {},
  };
  return merged(report, fields);
}
