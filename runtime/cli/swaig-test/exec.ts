import { merged } from "../../testing/payloads.ts";
import type { ToolResult } from "../../testing/result.ts";
import { answerLine, type TestCall } from "../../testing/test-call.ts";
import { isCommandFlag, type CommandLine } from "./command-line.ts";
import { HELP } from "./help.ts";
import type { Invocation } from "./invocation.ts";
import { print, printJson, showLogs, warn } from "./output.ts";
import { describeParameters } from "./parameters.ts";
import { lineTo, type Subject } from "./subject.ts";
import { readWithTool } from "./tool-arguments.ts";
import { KINDS, maskedJson } from "./tools.ts";

/** The token binds the call's id, so a `call_id` meant for the tool must be the whole call's. */
async function callWith(subject: Subject, invocation: Invocation): Promise<TestCall> {
  const id = invocation.request.toolData?.call_id;
  const request = merged(invocation.request, { call: { call_id: typeof id === "string" ? id : undefined } });
  return answerLine(await lineTo(subject, { ...invocation, request }));
}

async function report(result: ToolResult, { flags }: Invocation): Promise<number> {
  const { tool, output, failure, recovered, trace, warnings, response } = result;
  if (flags.verbose && trace.length > 0) warn((await import("../../datamap/simulate.ts")).formatTrace(trace));
  if (flags.verbose && output) warn(`RESULT:\nResponse: ${response}`);
  if (output) printJson(output, flags.raw);
  for (const warning of warnings) warn(`Warning: ${warning}`);
  if (failure === undefined) return 0;
  if (recovered) return (warn(`Warning: the fallback answered. ${failure}`), 0);
  throw new Error(`${tool} failed. ${failure}`);
}

export async function exec(
  name: string,
  subject: Subject,
  commandLine: CommandLine,
  first: Invocation,
): Promise<number> {
  // A lone agent needs no choosing, so a trailing --route may be the tool's.
  const choice = subject.agents.length > 1 ? {} : { route: undefined, "agent-class": undefined };
  const mayDiffer = commandLine.trailing.some((flag) => isCommandFlag(flag) && flag.name !== "param");
  const probe = mayDiffer ? { ...first, flags: { ...first.flags, ...choice, verbose: false } } : first;
  let call = await callWith(subject, probe);
  const tool = await call.tool(name);

  const { invocation, args } = readWithTool(commandLine, tool);
  if (invocation.flags.help)
    return (print(`${HELP.trim()}\n\n${name}\n${describeParameters(tool, "  ")}`), 0);
  if (invocation.flags.verbose) showLogs();
  if (mayDiffer) call = await callWith(subject, invocation);

  const missing = tool.parameters?.required?.filter((parameter) => !Object.hasOwn(args, parameter)) ?? [];
  if (missing.length > 0) warn(`Warning: ${name} requires ${missing.map((each) => `--${each}`).join(", ")}.`);
  if (invocation.flags.verbose) {
    warn(`Calling function: ${name}\nArguments: ${maskedJson(args)}\nFunction type: ${KINDS[tool.kind]}`);
  }
  return report(await call.attempt(name, args, { force: true }), invocation);
}
