import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const SUFFIX = ".bench.ts";
const available = readdirSync("scripts/bench")
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const requested = process.argv.slice(2);
const unknown = requested.filter((name) => !available.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark named ${unknown.join(", ")}. Choose from: ${available.join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
// A process each, so that no benchmark inherits another's heap or compiled code.
for (const name of requested.length > 0 ? requested : available) {
  console.log(`\n# ${name}`);
  const args = ["--expose-gc", "--import", "tsx", `scripts/bench/${name}${SUFFIX}`];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
