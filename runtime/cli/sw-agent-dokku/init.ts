import { parseArgs } from "node:util";
import { problemWithHost } from "../../dokku/names.ts";
import { dokku } from "../../scaffold/platforms/dokku.ts";
import { problemWithName } from "../../scaffold/project.ts";
import { UsageError, type Command } from "../command.ts";
import { newProject, PROJECT_FLAGS, PROJECT_HELP } from "../new-project.ts";

export const initCommand: Command = {
  help: `
Usage: sw-agent-dokku init <name> [options]

Creates a TypeScript agent project with a Procfile and a health check.

Options:
  -H, --host <host>       The Dokku server, which the other commands then use
  --cicd                  Add a GitHub workflow that tests and deploys
  --dir <folder>          The project's folder. Default: its name${PROJECT_HELP}`,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { ...PROJECT_FLAGS, host: { type: "string", short: "H" }, cicd: { type: "boolean" } },
    });
    const [name] = positionals;
    if (name === undefined || positionals.length > 1) throw new UsageError("Give the app one name.");
    const { host, cicd = false, dir = name } = values;
    const problem = problemWithName(name) ?? (host === undefined ? undefined : problemWithHost(host));
    if (problem) throw new UsageError(problem);
    return newProject(dir, { name, type: "basic" }, dokku(name, host, cicd), values);
  },
};
