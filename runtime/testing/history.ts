import type { CallLogEntry, SwaigLogEntry } from "../../generated/calling/types.ts";
import { shown, type ToolResult } from "./result.ts";

export type CallEvent =
  | { kind: "said"; role: "user" | "assistant"; text: string }
  | { kind: "tool"; args: object; result: ToolResult; time: number }
  | { kind: "step"; context: string | undefined; step: string | undefined };

function describe(event: CallEvent): string[] {
  if (event.kind === "said") return [`${event.role === "user" ? "caller" : "agent"}: ${event.text}`];
  if (event.kind === "step") return [`now at step ${event.step} of ${event.context}`];
  const { tool, response, actions, failure, warnings } = event.result;
  const details = [
    ...actions.map((action) => `action: ${shown(action)}`),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...(failure === undefined ? [] : [`failure: ${failure}`]),
  ];
  return [`${tool}(${shown(event.args)}) -> ${shown(response)}`, ...details.map((line) => `  ${line}`)];
}

export function transcriptOf(events: readonly CallEvent[]): string {
  return events.flatMap(describe).join("\n");
}

/** The model's turn in which it calls a tool. */
export function toolCallEntry(name: string, args: object, index: number): CallLogEntry {
  const call = { id: `call_${index}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
  return { role: "assistant", content: "", tool_calls: [call] };
}

export function callLogOf(events: readonly CallEvent[]): CallLogEntry[] {
  return events.flatMap((event, index): CallLogEntry[] => {
    if (event.kind === "step") return [];
    if (event.kind === "said") return [{ role: event.role, content: event.text }];
    const { tool, response } = event.result;
    return [toolCallEntry(tool, event.args, index), { role: "tool", content: response }];
  });
}

export function swaigLogOf(events: readonly CallEvent[]): SwaigLogEntry[] {
  return events
    .filter((event) => event.kind === "tool")
    .map(({ result, args, time }) => ({
      command_name: result.tool,
      command_arg: JSON.stringify(args),
      epoch_time: Math.floor(time / 1000),
    }));
}
