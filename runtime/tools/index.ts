export { FAILURE_HEADER, ToolError, ToolFailure } from "./failure.ts";
export type { FailureKind } from "./failure.ts";
export type { ArgumentsOf, JsonSchema, StandardSchema, ToolParameters } from "./parameters.ts";
export { runTool } from "./run-tool.ts";
export { ToolDefinition } from "./tool-definition.ts";
export type { ToolContext, ToolHandler, ToolOptions, ToolReturn } from "./tool-definition.ts";
