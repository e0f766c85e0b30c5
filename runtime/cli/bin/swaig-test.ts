#!/usr/bin/env -S node --
// Without the "--" above, Node 20 would take this command's --env-file for its own.
import { main } from "../command.ts";
import { swaigTest } from "../swaig-test/command.ts";
import { flushed } from "../swaig-test/output.ts";

await main("swaig-test", swaigTest);
await flushed();
// The user's file may have left timers or connections open.
process.exit();
