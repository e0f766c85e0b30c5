import { checkToolName } from "../tools/tool-definition.ts";
import type { ToolDefinition } from "../tools/tool-definition.ts";
import { checkAi, snapshot } from "./check.ts";
import type { SwaigFunction } from "./wire.ts";

export interface RegisteredTool {
  name: string;
  /** Its entry in `SWAIG.functions`. */
  swaig: SwaigFunction;
  /** Absent from DataMaps and from tools that run on another server. */
  definition?: ToolDefinition;
  /** The skill that brought it. */
  skill?: string;
}

export type Toolbox = ReadonlyMap<string, RegisteredTool>;

/** Told apart by shape, since a definition may come from another copy of the package. */
export function isDefinition(tool: object): tool is ToolDefinition {
  return "toSwaigFunction" in tool && "handler" in tool;
}

export function toRegistered(tool: ToolDefinition | SwaigFunction, skill?: string): RegisteredTool {
  if (isDefinition(tool)) return { name: tool.name, swaig: tool.toSwaigFunction(), definition: tool, skill };
  const swaig = snapshot(tool);
  checkAi(`Tool ${swaig.function}`, { SWAIG: { functions: [swaig] } });
  checkToolName(swaig.function);
  return { name: swaig.function, swaig, skill };
}

/** A name may be used once, except that a request's view may replace a tool that it `inherited`. */
export function withTools(toolbox: Toolbox, added: readonly RegisteredTool[], inherited?: Toolbox): Toolbox {
  const tools = new Map(toolbox);
  for (const tool of added) {
    const existing = tools.get(tool.name);
    if (existing && existing !== inherited?.get(tool.name)) {
      const advice = tool.skill ? `. Give the skill ${tool.skill} another tool_name` : "";
      throw new Error(`A tool named ${tool.name} is already defined${advice}`);
    }
    tools.set(tool.name, tool);
  }
  return tools;
}

export function hasSecureTool(toolbox: Toolbox): boolean {
  return [...toolbox.values()].some(({ definition }) => definition?.isSecure());
}
