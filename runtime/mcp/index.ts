export { McpConnection, McpError } from "./connection.ts";
export type { McpCommand, McpRequestOptions, McpTarget, McpUrl } from "./connection.ts";
export { enableMcpServer, type McpEndpointOptions } from "./endpoint.ts";
export { gatewayConfig, type GatewayConfig } from "./gateway/config.ts";
export { serveGateway, type RunningGateway } from "./gateway/serve.ts";
export { resultText } from "./tools.ts";
export type { McpContent, McpTool, McpToolResult } from "./tools.ts";
