#!/usr/bin/env node
import { commandGroup, main } from "../command.ts";

const HELP = `
Usage: swml <command> [options]

Commands:
  validate   Check SWML documents and say how to fix them

  diff       Compare two revisions of the SWML schema

  run        Run a script without placing a call
  graph      Draw a script's call flow

  types      Make a TypeScript type from a sample API reply

"swml <command> --help" describes each.
`;

await main(
  "swml",
  commandGroup(HELP, {
    validate: async () => (await import("../validate/command.ts")).validateCommand,

    diff: async () => (await import("../diff/command.ts")).diffCommand,

    run: async () => (await import("../run.ts")).runCommand,
    graph: async () => (await import("../graph.ts")).graphCommand,

    types: async () => (await import("../types.ts")).typesCommand,
  }),
);
