import { parseArgs } from "node:util";
import { deploy } from "../../dokku/deploy.ts";
import { configSet, dokku } from "../../dokku/remote.ts";
import { oneOf, UsageError, type Command } from "../command.ts";
import { resolveTarget, TARGET_HELP, TARGET_OPTIONS } from "./target.ts";

function exitCodeOf(host: string, words: readonly string[]): number {
  return dokku(host, words).ok ? 0 : 1;
}

function checkEach(words: readonly string[], pattern: RegExp, form: string): void {
  const odd = words.find((word) => !pattern.test(word));
  if (odd !== undefined) throw new UsageError(`Expected ${form}; not "${odd}".`);
}

export const deployCommand: Command = {
  help: `
Usage: sw-agent-dokku deploy [options]

Pushes the last commit. Where they are missing, it first creates the git repository, the app and its password.

Options:
  -f, --force         Push even if that discards commits on the server${TARGET_HELP}`,
  async run(args) {
    const { values } = parseArgs({
      args,
      options: { ...TARGET_OPTIONS, force: { type: "boolean", short: "f" } },
    });
    deploy(await resolveTarget(values), values.force ?? false, console.error);
    return 0;
  },
};

export const logsCommand: Command = {
  help: `
Usage: sw-agent-dokku logs [options]

Options:
  -t, --tail          Keep following the log
  -n, --num <count>   How many lines to show${TARGET_HELP}`,
  async run(args) {
    const { values } = parseArgs({
      args,
      options: {
        ...TARGET_OPTIONS,
        tail: { type: "boolean", short: "t" },
        num: { type: "string", short: "n" },
      },
    });
    if (values.num !== undefined) checkEach([values.num], /^\d+$/, "a number of lines");
    const { host, app } = await resolveTarget(values);
    return exitCodeOf(host, [
      "logs",
      app,
      ...(values.tail ? ["-t"] : []),
      ...(values.num ? ["--num", values.num] : []),
    ]);
  },
};

export const configCommand: Command = {
  help: `
Usage: sw-agent-dokku config [show | set KEY=value... | unset KEY...] [options]

Options:
  --no-restart        Leave the app running on its old settings${TARGET_HELP}`,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { ...TARGET_OPTIONS, "no-restart": { type: "boolean" } },
    });
    const [word = "show", ...words] = positionals;
    const action = oneOf("config", word, ["show", "set", "unset"]);
    if ((action === "show") !== (words.length === 0)) {
      throw new UsageError(
        action === "show" ? "config show takes no names." : `Name a variable to ${action}.`,
      );
    }
    if (action === "set") checkEach(words, /^[a-z_]\w*=/i, "KEY=value");
    else checkEach(words, /^[a-z_]\w*$/i, "a variable's name");

    const { host, app } = await resolveTarget(values);
    const restart = !values["no-restart"];
    if (action === "set") return exitCodeOf(host, configSet(app, words, restart));
    if (action === "show") return exitCodeOf(host, ["config:show", app]);
    return exitCodeOf(host, ["config:unset", ...(restart ? [] : ["--no-restart"]), app, ...words]);
  },
};

export const scaleCommand: Command = {
  help: `
Usage: sw-agent-dokku scale [web=2 ...] [options]

Sets how many processes run, or shows it.

Options:${TARGET_HELP}`,
  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: TARGET_OPTIONS });
    checkEach(positionals, /^\w[\w-]*=\d+$/, "a process and a count, such as web=2");
    const { host, app } = await resolveTarget(values);
    return exitCodeOf(host, ["ps:scale", app, ...positionals]);
  },
};
