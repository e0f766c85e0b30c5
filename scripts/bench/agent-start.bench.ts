// CPU time from the start of the process to the first rendered document.
import { mapValues } from "../../runtime/support/objects.ts";
import { buildPrograms, PROGRAMS } from "./agent/load.ts";
import { processCpuMilliseconds, report } from "./measure.ts";

await buildPrograms();
const program = `${PROGRAMS}/cold.js`;
const times = processCpuMilliseconds({
  "1 tool": [program, "1 tool"],
  realistic: [program, "realistic"],
  "200 tools": [program, "200 tools"],
});
report(mapValues(times, (ms) => ({ "CPU ms": ms, "times node -e 0": ms / times["node -e 0"] })));
