import { join } from "node:path";
import { parseArgs } from "node:util";
import { aws } from "../scaffold/platforms/aws.ts";
import { azure } from "../scaffold/platforms/azure.ts";
import { gcp } from "../scaffold/platforms/gcp.ts";
import { local } from "../scaffold/platforms/local.ts";
import { problemWithName, problemWithRegion, PROJECT_TYPES } from "../scaffold/project.ts";
import { oneOf, UsageError, type Command } from "./command.ts";
import { newProject, PROJECT_FLAGS, PROJECT_HELP } from "./new-project.ts";
import { ask, canAsk } from "./prompt.ts";

const HELP = `
Usage: sw-agent-init [name] [options]

Creates a TypeScript agent project in a folder of that name. Without a name, it asks.

Options:
  -p, --platform <name>   local (default), aws, gcp or azure
  --type <type>           basic (default), or full: adds a skill, call summaries and debug events
  -r, --region <region>   Default: us-east-1, us-central1 or eastus
  --dir <folder>          Where to create the project's folder${PROJECT_HELP}
`;

const PLATFORMS = { local, aws, gcp, azure };
const PLATFORM_NAMES = Object.keys(PLATFORMS) as (keyof typeof PLATFORMS)[];

function choose(question: string, choices: readonly string[]): Promise<string> {
  const problemWith = (answer: string): string | undefined =>
    choices.includes(answer) ? undefined : "Choose one of those.";
  return ask(`${question} (${choices.join(", ")})`, choices[0] ?? "", problemWith);
}

export const swAgentInit: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        ...PROJECT_FLAGS,
        platform: { type: "string", short: "p" },
        type: { type: "string" },
        region: { type: "string", short: "r" },
      },
    });
    let [name] = positionals;
    if (name === undefined && canAsk()) {
      name = await ask("Project name", "my-agent", problemWithName);
      values.platform ??= await choose("Platform", PLATFORM_NAMES);
      values.type ??= await choose("Type", PROJECT_TYPES);
      if (values.platform !== "local") {
        values.region ??=
          (await ask("Region (empty for the usual one)", "", (text) => text && problemWithRegion(text))) ||
          undefined;
      }
    }
    if (name === undefined || positionals.length > 1) throw new UsageError("Give the project one name.");
    const { region } = values;
    const problem = problemWithName(name) ?? (region === undefined ? undefined : problemWithRegion(region));
    if (problem) throw new UsageError(problem);

    const options = { name, region, type: oneOf("--type", values.type ?? "basic", PROJECT_TYPES) };
    const platform = PLATFORMS[oneOf("--platform", values.platform ?? "local", PLATFORM_NAMES)](options);
    return newProject(join(values.dir ?? ".", name), options, platform, values);
  },
};
