export { ToolError } from "../tools/failure.ts";
export { ToolDefinition } from "../tools/tool-definition.ts";
export { buildAgent } from "./build-agent.ts";
export type { AgentContext, AgentOptions, BuiltAgent } from "./build-agent.ts";
export { Comm, comm, CommRole, CommType, errorComm, Priority, quickComm, systemComm } from "./comm.ts";
export type { CommData, CommOptions, MediaItem } from "./comm.ts";
export type { RunContext } from "./deadline.ts";
export {
  AgentNotFoundException,
  NotNeededException,
  ProcessingException,
  QueueFullException,
  TimeoutException,
  ToolNotFoundException,
  ValidationException,
} from "./errors.ts";
export { flow } from "./flow.ts";
export type { ErrorHandler, Flow, FlowOptions, ParallelOptions } from "./flow.ts";
export { CommHub } from "./hub/comm-hub.ts";
export type { CommHubAnalytics, CommHubOptions, SendOptions } from "./hub/comm-hub.ts";
export { MCPIntegration } from "./mcp-integration.ts";
export type { MCPConfig, MCPHealth, MCPResult } from "./mcp-integration.ts";
export type { Agent, CommResult, Handler, Identifiable, Processor } from "./processor.ts";
export { AgentRegistry, Registry } from "./registry.ts";
export { SpiceSerializer } from "./serializer.ts";
export type { AgentDescriptor, JsonElement, JsonObject, ValidationResult } from "./serializer.ts";
export { EmergentBehaviorSystem } from "./swarm/emergence.ts";
export type { PatternDetector } from "./swarm/emergence.ts";
export { SwarmAgent } from "./swarm/swarm-agent.ts";
export type { SwarmOptions } from "./swarm/swarm-agent.ts";
export * from "./swarm/types.ts";
export { asTool } from "./tools/as-tool.ts";
export type { AsToolOptions } from "./tools/as-tool.ts";
export { calculatorTool, dateTimeTool, randomTool, textProcessorTool } from "./tools/built-in.ts";
export { ToolRegistry } from "./tools/tool-registry.ts";
export { executeTool, tool } from "./tools/tool.ts";
export type { ToolResult } from "./tools/tool.ts";
export { VectorStore } from "./vector-store.ts";
export type { SearchResult, VectorStoreConfig } from "./vector-store.ts";
