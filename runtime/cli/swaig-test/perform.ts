import { isObject } from "../../support/objects.ts";
import { explained, withPlace } from "../../testing/load/explain.ts";
import { answerLine } from "../../testing/test-call.ts";
import { UsageError } from "../command.ts";
import { listAgents } from "./agents.ts";
import type { CommandLine } from "./command-line.ts";
import { exec } from "./exec.ts";
import type { Invocation } from "./invocation.ts";
import { captureLogs, print, printJson, releaseLogs, showLogs, warn } from "./output.ts";
import { lineTo, loadSubject } from "./subject.ts";
import { listTools, toolsAsJson } from "./tools.ts";
import { parsedJson } from "./values.ts";

async function act(commandLine: CommandLine, invocation: Invocation): Promise<number> {
  const { action, source, flags } = invocation;
  const subject = await loadSubject(invocation);
  if (action.kind === "exec") return exec(action.tool, subject, commandLine, invocation);
  if (action.kind === "list-agents" && "file" in source) {
    print(listAgents(source.file, subject.agents, flags.verbose));
  } else if (action.kind === "dump-swml") {
    printJson(await (await lineTo(subject, invocation)).fetchDocument(), flags.raw);
  } else {
    const { tools } = await answerLine(await lineTo(subject, invocation));
    print(flags.raw ? toolsAsJson(tools) : listTools(tools, flags.verbose));
  }
  return 0;
}

/** One of the agent's own log entries as a sentence, without its stack. Other lines stay as they are. */
function briefly(line: string): string {
  const entry = line.startsWith('{"time":') ? parsedJson(line) : undefined;
  if (!isObject(entry)) return line;
  const cause = entry.cause ?? entry.error ?? entry.reason ?? entry.message;
  if (typeof cause !== "string") return line;
  return `${entry.event}: ${withPlace(cause.replace(/\n\s+at .*/gs, ""), cause)}`;
}

/** Rejects when the user's code throws where nothing catches it. */
function crash(): Promise<never> {
  return new Promise((_resolve, reject) => {
    process.once("uncaughtException", (cause) =>
      reject(new Error(`Uncaught: ${explained(cause)}`, { cause })),
    );
  });
}

/** Code of the user's that calls `process.exit()` has usually logged why. */
function explainExit(): void {
  showLogs();
  warn("swaig-test: the agent's code ended the process before the command had finished.");
  process.exitCode = 1;
}

export async function perform(commandLine: CommandLine, invocation: Invocation): Promise<number> {
  captureLogs();
  if (invocation.flags.verbose) showLogs();
  process.once("exit", explainExit);
  try {
    return await Promise.race([crash(), act(commandLine, invocation)]);
  } catch (error) {
    if (!(error instanceof UsageError)) showLogs(briefly);
    releaseLogs();
    throw error;
  } finally {
    process.off("exit", explainExit);
  }
}
