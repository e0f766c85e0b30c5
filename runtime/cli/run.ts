import { Call, type SimulateOptions } from "../simulate/call.ts";
import { readScenario, ScenarioError } from "../simulate/read-scenario.ts";
import { runScript } from "../simulate/run.ts";
import type { Input, Scenario } from "../simulate/scenario.ts";
import type { Script } from "../simulate/script.ts";
import { formatEnding, formatError, formatLine } from "../simulate/transcript.ts";
import { displayName, readText } from "../source/files.ts";
import { given } from "../support/given.ts";
import { printable } from "../validate/report/text.ts";
import { oneOf, type Command } from "./command.ts";
import { readScriptFile } from "./script-file.ts";

const HELP = `
Usage: swml run <file or -> [options]

Runs a calling or messaging script without placing a call, and prints what happens.

Options:
  --input <text>      What the caller does at the next prompt: digits, speech, or "" for
                      silence. Repeat it for each prompt. For a message, its body
  --from <number>     Who calls
  --to <number>       Who is called
  --scenario <file>   JSON or YAML with inputs, from, to, call, message, vars, envs, params,
                      now, replies, outcomes, tools and summary. The flags above replace its own
  --live              Send the requests that the scenario does not answer to the network
  --format <name>     text (default), or json for { events, vars, ended }
  --dialect <name>    calling or messaging; detected by default

On a terminal it asks when no input is left; elsewhere the caller stays silent.
Exits 0 when the script ends, 1 on a script error or a bad file, and 2 on bad usage.
`;

async function askCaller(): Promise<Input> {
  const { ask } = await import("./prompt.ts");
  return ask("Digits or speech (Enter for silence, Ctrl-D to hang up)", "", () => undefined).catch(() => {
    console.error();
    return { hangup: true };
  });
}

async function readScenarioFile(path: string | undefined, script: Script): Promise<Scenario> {
  return path === undefined ? {} : readScenario(await readText(path), script.verbs, displayName(path));
}

async function run(args: string[]): Promise<number> {
  const { values, positionals } = process.getBuiltinModule("node:util").parseArgs({
    args,
    allowPositionals: true,
    options: {
      input: { type: "string", multiple: true },
      from: { type: "string" },
      to: { type: "string" },
      scenario: { type: "string" },
      live: { type: "boolean" },
      format: { type: "string", default: "text" },
      dialect: { type: "string" },
    },
  });
  const format = oneOf("--format", values.format, ["text", "json"]);
  const { script, file } = await readScriptFile(positionals, values.dialect);
  const flags: Scenario = given({ inputs: values.input, from: values.from, to: values.to });
  const scenario = { ...(await readScenarioFile(values.scenario, script)), ...flags };

  const options: SimulateOptions = { live: values.live };
  if (format === "text") options.onLine = (line) => console.log(formatLine(line));
  if (format === "text" && process.stdout.isTTY && process.stdin.isTTY) options.ask = askCaller;
  const { events, vars, ended, warnings } = await runScript(
    new Call(script.flow.dialect, scenario, options),
    script,
  );

  if (format === "text") console.log(formatEnding(ended));
  else {
    for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
    console.log(JSON.stringify({ events, vars, ended }, null, 2));
  }
  if (ended.error) console.error(formatError(ended.error, file));
  return ended.error ? 1 : 0;
}

export const runCommand: Command = {
  help: HELP,
  run: (args) =>
    run(args).catch((error: unknown) => {
      if (!(error instanceof ScenarioError)) throw error;
      console.error(error.message);
      return 1;
    }),
};
