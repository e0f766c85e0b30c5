export type { CallEvent } from "./history.ts";
export type { CallTarget } from "./line.ts";
export type { CallOptions, Exchange, Stub } from "./options.ts";
export { documentRequest, postPromptReport, signatureRequest, swaigRequest } from "./payloads.ts";
export { CallError, type ToolResult } from "./result.ts";
export type { Ending } from "./state.ts";
export { startCall, type TestCall } from "./test-call.ts";
export type { Tool } from "./tools.ts";
