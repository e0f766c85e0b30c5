import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { mapValues } from "../../runtime/support/objects.ts";
import { processCpuMilliseconds, report } from "./measure.ts";

// Inside the package, where "swmlkit" names the build.
const FOLDER = ".cache/swaig-test-bench";

function agentSource(tools: number, annotation: string): string {
  return `
import { AgentBase, FunctionResult } from "swmlkit";

const agent${annotation} = new AgentBase({ name: "desk" }).setPromptText("Help the caller.");
for (let index = 0; index < ${tools}; index++) {
  const properties = { city: { type: "string", description: "City " + index }, days: { type: "integer", minimum: 1 } };
  const parameters = { type: "object", properties, required: ["city"] };
  agent.defineTool("tool" + index, "A forecast", parameters, ({ city }) => new FunctionResult("Sun in " + city));
}
await agent.run();
`;
}

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/agent.js`, agentSource(3, ""));
writeFileSync(`${FOLDER}/large.js`, agentSource(200, ""));
writeFileSync(`${FOLDER}/agent.ts`, agentSource(3, ": AgentBase"));

const EXEC = ["--exec", "tool1", "--city", "Oslo", "--days", "2"];
const run = (file: string, ...args: string[]): string[] => [
  "dist/cli/swaig-test.js",
  `${FOLDER}/${file}`,
  ...args,
];

// Nothing is cached between runs, so a first run costs the same.
const times = processCpuMilliseconds(
  {
    "--parse-only": run("agent.js", ...EXEC, "--parse-only"),
    ".js --list-tools": run("agent.js", "--list-tools"),
    ".js --dump-swml": run("agent.js", "--dump-swml"),
    ".js --exec": run("agent.js", ...EXEC),
    ".js --exec, 200 tools": run("large.js", ...EXEC),
    ".ts --dump-swml": run("agent.ts", "--dump-swml"),
    ".ts --exec": run("agent.ts", ...EXEC),
  },
  11,
);
rmSync(FOLDER, { recursive: true });

report(mapValues(times, (cpu) => ({ "CPU ms": cpu, "× node -e 0": cpu / times["node -e 0"] })));
