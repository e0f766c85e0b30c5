import type { Command } from "../command.ts";
import { firstReading, splitCommandLine } from "./command-line.ts";
import { parseFlags } from "./flags.ts";
import { HELP } from "./help.ts";
import { print } from "./output.ts";
import { perform } from "./perform.ts";

export const swaigTest: Command = {
  help: HELP,
  // After --exec, --help may be a tool's parameter.
  delegates: true,
  run(args) {
    const commandLine = splitCommandLine(args);
    if (parseFlags(commandLine.head).values.help) return (print(HELP.trim()), 0);
    const invocation = firstReading(commandLine);
    if (commandLine.parseOnly) return (print("parse OK"), 0);
    return perform(commandLine, invocation);
  },
};
