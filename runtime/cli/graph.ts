import { draw, GRAPH_FORMATS } from "../graph/draw.ts";
import { formatError } from "../simulate/transcript.ts";
import { oneOf, type Command } from "./command.ts";
import { readScriptFile } from "./script-file.ts";

const HELP = `
Usage: swml graph <file or -> [options]

Draws a script's sections, branches and jumps, and an agent's contexts and steps.

Options:
  --format <name>    mermaid (default) or svg
  --dialect <name>   calling or messaging; detected by default

Examples:
  swml graph menu.yaml --format svg > menu.svg
  swaig-test agent.ts --dump-swml | swml graph -
`;

export const graphCommand: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = process.getBuiltinModule("node:util").parseArgs({
      args,
      allowPositionals: true,
      options: { format: { type: "string", default: "mermaid" }, dialect: { type: "string" } },
    });
    const format = oneOf("--format", values.format, GRAPH_FORMATS);
    const { script, file } = await readScriptFile(positionals, values.dialect);
    const { fault } = script;
    if (fault)
      console.error(
        formatError({ pointer: "", ...fault.place, code: fault.code, message: fault.message }, file),
      );
    // A script that cannot start is still worth seeing, if it has anything to show.
    if (!fault || script.steps.length > 0) console.log((await draw(script, format)).trimEnd());
    return fault ? 1 : 0;
  },
};
