import { existsSync } from "node:fs";
import { processCpuMilliseconds, report } from "./measure.ts";

const UPSTREAM = "../shared/upstream";
const diff = (before: string, after: string): string[] => ["dist/cli/swml.js", "diff", before, after];
const newest = `${UPSTREAM}/calling.json`;

const cpu = processCpuMilliseconds<string>(
  {
    "two models": diff("schema/calling.model.json", "generated/calling/model.json"),
    ...(existsSync(newest) && {
      "two upstream schemas": diff(`${UPSTREAM}/history/calling-2026-01-22.json`, newest),
    }),
  },
  7,
);
console.log("swml diff, as a whole process");
report(Object.fromEntries(Object.entries(cpu).map(([name, ms]) => [name, { "CPU ms": ms }])));
