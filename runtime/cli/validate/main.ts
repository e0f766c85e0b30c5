// The entry point of `swml validate` alone; `scripts/build-swml.ts` says why it has one.
import { main } from "../command.ts";
import { validateCommand } from "./command.ts";

void main("swml", validateCommand, process.argv.slice(3));
