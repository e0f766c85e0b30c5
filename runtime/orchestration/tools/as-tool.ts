import type { SwaigRequest } from "../../../generated/calling/types.ts";
import { isToolError, ToolError } from "../../tools/failure.ts";
import type { ArgumentsOf, ToolParameters } from "../../tools/parameters.ts";
import { ToolDefinition, type ToolOptions, type ToolReturn } from "../../tools/tool-definition.ts";
import { Comm, type CommData } from "../comm.ts";
import { ProcessingException } from "../errors.ts";
import type { Processor } from "../processor.ts";

const REQUEST_PARAMETERS = {
  type: "object",
  properties: { request: { type: "string", description: "What the caller wants, in full" } },
  required: ["request"],
} as const;

export interface AsToolOptions<Parameters extends ToolParameters> extends Omit<
  ToolOptions<Parameters>,
  "handler"
> {
  /** The deadline of the tool, and of all that it starts. Default: 5000. */
  timeoutMs?: number;
  /** The message's content. By default the only argument if that is text, else the arguments as JSON. */
  input?: (args: ArgumentsOf<Parameters>, raw: SwaigRequest) => string | Comm;
  /** The tool's result. By default the reply's content. */
  output?: (reply: Comm) => ToolReturn;
}

function contentOf(args: CommData, tool: ToolDefinition): string {
  const [only, ...others] = Object.keys(tool.schema.properties ?? {});
  const text = only !== undefined && others.length === 0 && args[only];
  return typeof text === "string" ? text : JSON.stringify(args);
}

/** A flow wraps what its step threw, which may be meant for the model. */
function rethrowForModel(error: unknown): never {
  let inner = error;
  while (inner instanceof ProcessingException) inner = inner.cause;
  throw isToolError(inner) ? inner : error;
}

/**
 * Makes a flow, an agent or a swarm into a tool for `AgentBase.defineTool`. Its message has the arguments
 * as `data` and the call's id as `conversationId`. Without `parameters`, it takes one `request` string.
 */
export function asTool<const Parameters extends ToolParameters = typeof REQUEST_PARAMETERS>(
  target: Processor,
  {
    input,
    output = (reply) => reply.content,
    timeoutMs = 5000,
    parameters,
    ...fields
  }: AsToolOptions<Parameters>,
): ToolDefinition {
  const tool: ToolDefinition = new ToolDefinition<ToolParameters>({
    ...fields,
    parameters: parameters ?? REQUEST_PARAMETERS,
    timeoutMs,
    async handler(args, raw, { signal, log }) {
      const deadline = performance.now() + timeoutMs;
      const data = args as CommData;
      const given = input?.(args as ArgumentsOf<Parameters>, raw) ?? contentOf(data, tool);
      const message = given instanceof Comm ? given : new Comm(given, { conversationId: raw.call_id, data });
      const onFailure = (source: string, cause: unknown): void =>
        log("warn", "part_failed", { tool: tool.name, call_id: raw.call_id, part: source, cause });
      const reply = await target.process(message, { signal, deadline, onFailure }).catch(rethrowForModel);
      if (reply.type === "error") throw new ToolError(reply.content);
      return output(reply);
    },
  });
  return tool;
}
