import { messageOf } from "../support/errors.ts";
import type { ToolDefinition } from "../tools/tool-definition.ts";
import type { Comm } from "./comm.ts";
import { NO_LIMIT, type RunContext } from "./deadline.ts";
import { ToolNotFoundException, ValidationException } from "./errors.ts";
import { replyFrom, type Agent, type Handler } from "./processor.ts";
import { ToolRegistry } from "./tools/tool-registry.ts";
import { executeTool, type ToolResult } from "./tools/tool.ts";

export interface AgentContext extends RunContext {
  /** Runs one of this agent's tools, and stops it if `signal` aborts. */
  readonly callTool: (name: string, args?: unknown) => Promise<ToolResult>;
}

export interface AgentOptions {
  id: string;
  name?: string;
  description?: string;
  version?: string;
  /** A string names a tool in the `ToolRegistry`, as `name` or `namespace::name`. */
  tools?: readonly (ToolDefinition | string)[];
  /** Writes a line to stderr for each message: ids, duration and any error, but no content. */
  debugMode?: boolean;
  debugPrefix?: string;
  handle: Handler<AgentContext>;
}

export interface BuiltAgent extends Agent {
  readonly tools: readonly ToolDefinition[];
}

function traced(process: Agent["process"], label: string): Agent["process"] {
  return (comm, context) => {
    const start = performance.now();
    const note = (outcome: string): void =>
      console.error(
        `${label} ${JSON.stringify(comm.id)} in ${Math.round(performance.now() - start)} ms: ${outcome}`,
      );
    const reply = process(comm, context);
    reply.then(
      ({ type }) => note(`${type} reply`),
      (error: unknown) => note(`threw ${JSON.stringify(messageOf(error))}`),
    );
    return reply;
  };
}

export function buildAgent(options: AgentOptions): BuiltAgent {
  const {
    id,
    name = id,
    description = "",
    version = "1.0.0",
    debugMode,
    debugPrefix = "[DEBUG]",
    handle,
  } = options;
  if (!id || typeof handle !== "function")
    throw new ValidationException("An agent needs an id and a handle function");
  const tools = (options.tools ?? []).map((each) =>
    typeof each === "string" ? ToolRegistry.resolve(each) : each,
  );
  const byName = new Map(tools.map((each) => [each.name, each]));
  const shadowed = tools.find((each) => byName.get(each.name) !== each);
  if (shadowed) throw new ValidationException(`Agent "${id}" has two tools named ${shadowed.name}`);

  const contextFor = (context: RunContext): AgentContext => ({
    signal: context.signal,
    deadline: context.deadline,
    onFailure: context.onFailure,
    async callTool(toolName, args) {
      const found = byName.get(toolName);
      if (!found) throw new ToolNotFoundException(toolName, byName.keys());
      return executeTool(found, args, context);
    },
  });
  const unlimited = Object.freeze(contextFor(NO_LIMIT));

  async function process(comm: Comm, context = NO_LIMIT): Promise<Comm> {
    const answer = handle(comm, context === NO_LIMIT ? unlimited : contextFor(context));
    return replyFrom(id, comm, await answer);
  }

  return {
    id,
    name,
    description,
    version,
    tools,
    process: debugMode ? traced(process, `${debugPrefix} ${id}`) : process,
  };
}
