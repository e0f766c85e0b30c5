import manifest from "../../package.json" with { type: "json" };
import { codeOf, messageOf } from "../support/errors.ts";
import { own } from "../support/objects.ts";
import { nearest } from "../support/spelling.ts";

/** The command line itself is wrong: exit code 2. */
export class UsageError extends Error {}

export interface Command {
  help: string;
  /** Only a leading `--help` is this command's own; a later one belongs to what it runs. */
  delegates?: boolean;
  /** Returns the exit code: 0 for success, 1 for findings or failure. */
  run(args: string[]): number | Promise<number>;
}

function dispatch(command: Command, args: string[]): number | Promise<number> {
  const end = command.delegates ? 1 : args.indexOf("--");
  const flags = end < 0 ? args : args.slice(0, end);
  if (!flags.includes("--help") && !flags.includes("-h")) return command.run(args);
  console.log(command.help.trim());
  return 0;
}

/** A command whose first word picks another, which is loaded only then. */
export function commandGroup(help: string, members: Record<string, () => Promise<Command>>): Command {
  return {
    help,
    delegates: true,
    async run([name, ...args]) {
      const names = Object.keys(members);
      if (name === undefined) throw new UsageError(`Name a command: ${names.join(", ")}.`);
      const load = own(members, name);
      if (load) return dispatch(await load(), args);
      const meant = nearest(name, names);
      const advice = meant ? `Did you mean "${meant}"?` : `Choose from: ${names.join(", ")}.`;
      throw new UsageError(`Unknown command "${name}". ${advice}`);
    },
  };
}

/** Checks a flag that takes one of a few words. */
export function oneOf<const Choice extends string>(
  flag: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw new UsageError(`${flag} takes ${choices.join(", ")}; not "${value}".`);
  return choice;
}

/** Runs a program: answers `--help` and `--version`, and turns an error into one line and an exit code. */
export async function main(name: string, command: Command, args = process.argv.slice(2)): Promise<void> {
  try {
    if (args[0] === "--version") console.log(manifest.version);
    else process.exitCode = await dispatch(command, args);
  } catch (error) {
    const isUsage = error instanceof UsageError || codeOf(error)?.startsWith("ERR_PARSE_ARGS");
    console.error(`${name}: ${messageOf(error)}`);
    if (isUsage) console.error(`See "${name} --help".`);
    process.exitCode = isUsage ? 2 : 1;
  }
}
