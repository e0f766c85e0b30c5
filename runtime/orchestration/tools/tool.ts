import { ToolFailure } from "../../tools/failure.ts";
import type { ArgumentsOf, ToolParameters } from "../../tools/parameters.ts";
import { runTool } from "../../tools/run-tool.ts";
import { ToolDefinition, type ToolHandler } from "../../tools/tool-definition.ts";
import type { CommData } from "../comm.ts";
import { NO_LIMIT, type RunContext } from "../deadline.ts";

export interface ToolResult {
  readonly success: boolean;
  /** Empty after a failure. */
  readonly result: string;
  /** Why it failed, in words that are safe to pass to a model or a caller. */
  readonly error?: string;
  /** The `actions` of a success; the `kind` and `cause` of a failure. */
  readonly metadata: CommData;
}

/** The runtime's own kind of tool, so `AgentBase.defineTool` takes it too. */
export function tool<const Parameters extends ToolParameters>(
  name: string,
  description: string,
  parameters: Parameters,
  handler: ToolHandler<ArgumentsOf<Parameters>>,
): ToolDefinition {
  return new ToolDefinition(name, description, parameters, handler);
}

/** Runs a tool as an agent on a call does: arguments checked, within its timeout. It never rejects. */
export async function executeTool(
  definition: ToolDefinition,
  args: unknown = {},
  { signal }: RunContext = NO_LIMIT,
): Promise<ToolResult> {
  const outcome = await runTool(definition, args, {}, { signal });
  const { response: given = "", action = [] } = outcome.toJSON();
  const response = typeof given === "string" ? given : (given.tool_result ?? given.tool_prompt ?? "");
  if (!(outcome instanceof ToolFailure))
    return { success: true, result: response, metadata: { actions: action } };
  return {
    success: false,
    result: "",
    error: response,
    metadata: { kind: outcome.kind, cause: outcome.cause },
  };
}
