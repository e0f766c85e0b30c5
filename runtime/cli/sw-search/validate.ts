import { parseArgs } from "node:util";
import type { IndexLocation } from "../../search/stores/store.ts";
import { type Command, UsageError } from "../command.ts";
import { BACKEND_FLAGS, BACKEND_HELP, counted, locationOf, SWITCH } from "./flags.ts";

export async function printValidation(location: IndexLocation, verbose: boolean): Promise<void> {
  const { validateIndex } = await import("../../search/search-index.ts");
  const { chunks, files, config, warnings } = await validateIndex(location);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  console.log(`The index is valid: ${counted(chunks, "chunk")} from ${counted(files, "file")}.`);
  if (verbose) for (const [key, value] of Object.entries(config)) console.log(`  ${key}: ${value}`);
}

export const validate: Command = {
  help: `
Usage: sw-search validate <index> [options]

Reads the whole index and reports its size. Exits 1 if it is damaged.

  --verbose                       Show the settings it was built with
${BACKEND_HELP}
`,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      options: { ...BACKEND_FLAGS, verbose: SWITCH },
      allowPositionals: true,
    });
    if (positionals.length !== 1) throw new UsageError("Name one index to validate.");
    await printValidation(locationOf(positionals[0]!, values), values.verbose === true);
    return 0;
  },
};
