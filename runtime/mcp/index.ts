export { McpConnection, McpError } from "./connection.ts";
export type { McpCommand, McpRequestOptions, McpTarget, McpUrl } from "./connection.ts";
export { resultText } from "./tools.ts";
export type { McpContent, McpTool, McpToolResult } from "./tools.ts";
