#!/usr/bin/env node
import { commandGroup, main } from "../command.ts";
import { configCommand, deployCommand, logsCommand, scaleCommand } from "../sw-agent-dokku/manage.ts";

const HELP = `
Usage: sw-agent-dokku <command> [options]

Commands:
  init     Create an agent project for Dokku
  deploy   Push the project in this folder
  logs     Show the app's log
  config   Show, set or unset its environment variables
  scale    Show or set how many processes run

"sw-agent-dokku <command> --help" describes each.
`;

await main(
  "sw-agent-dokku",
  commandGroup(HELP, {
    init: async () => (await import("../sw-agent-dokku/init.ts")).initCommand,
    deploy: async () => deployCommand,
    logs: async () => logsCommand,
    config: async () => configCommand,
    scale: async () => scaleCommand,
  }),
);
