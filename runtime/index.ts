export { AgentBase } from "./agent/agent-base.ts";
export type { CallStage } from "./agent/agent-base.ts";
export type { LanguageOptions } from "./agent/ai-settings.ts";
export type { AgentBuilder } from "./agent/builder.ts";
export { ConfigurationError } from "./agent/check.ts";
export type { AgentOptions, LabelledEvent, Summary } from "./agent/config.ts";
export type { DynamicBody, DynamicConfigCallback } from "./agent/core.ts";
export { Service } from "./agent/service.ts";
export type { RegisteredTool } from "./agent/toolbox.ts";
export type { AiParams, Hint, Language, LlmParams, SwaigFunction } from "./agent/wire.ts";
export type {
  DebugEvent,
  DocumentRequest,
  PostPromptReport,
  SwaigRequest,
} from "../generated/calling/types.ts";

export { AgentServer } from "./serve/agent-server.ts";
export type { HttpRequest, HttpResult } from "./serve/http.ts";
export type { LogEntry, LogLevel } from "./serve/log.ts";
export { createNodeHandler } from "./serve/node-handler.ts";
export type { EnvProvider, ServerOptions, ServiceOptions } from "./serve/settings.ts";
export * from "./serverless/index.ts";

export { ToolError, ToolFailure } from "./tools/failure.ts";
export type { ArgumentsOf, JsonSchema, ToolParameters } from "./tools/parameters.ts";
export { ToolDefinition } from "./tools/tool-definition.ts";
export type { ToolContext, ToolHandler, ToolOptions } from "./tools/tool-definition.ts";

export { availableSkills, registerSkill } from "./skills/registry.ts";
export type { SkillName, SkillParams } from "./skills/registry.ts";
export { SkillBase } from "./skills/skill-base.ts";
export type { SkillContext } from "./skills/skill-base.ts";

export type { Pom, PomSection } from "./pom/index.ts";
export * from "./contexts/index.ts";
export { DataMap } from "./datamap/data-map.ts";
export type { DataMapFunction, ReplyExpression, WebhookOptions } from "./datamap/data-map.ts";
export { FunctionResult } from "./result/function-result.ts";
export type { FunctionToggle, PayOptions, SettingsUpdate, WireResult } from "./result/function-result.ts";
