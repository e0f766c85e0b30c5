#!/usr/bin/env node
import { commandGroup, main } from "../command.ts";

const commands = {
  build: async () => (await import("../sw-search/build.ts")).build,
  validate: async () => (await import("../sw-search/validate.ts")).validate,
  search: async () => (await import("../sw-search/search.ts")).search,
  remote: async () => (await import("../sw-search/remote.ts")).remote,
  serve: async () => (await import("../sw-search/serve.ts")).serve,
};

// Building needs no command word: the line starts with its sources.
const named = Object.hasOwn(commands, process.argv[2] ?? "");
await main("sw-search", named ? commandGroup("", commands) : await commands.build());
