// What the types cost a user's compiler, beside a file that imports nothing.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { mapValues } from "../../runtime/support/objects.ts";
import { processCpuMilliseconds, report } from "./measure.ts";

// Inside the package, where "swmlkit" names the build.
const FOLDER = ".cache/types-bench";

const VERBS = [
  (at: number): string => `play({ url: "say:Line ${at}" })`,
  (at: number): string => `prompt({ play: "say:Choose ${at}", max_digits: 1 })`,
  (at: number): string => `connect({ to: "+1555555${at}", timeout: 20 })`,
  (at: number): string =>
    `switch({ variable: "v${at}", case: { 1: [{ hangup: {} }] }, default: [verbs.answer()] })`,
  (at: number): string => `ai({ prompt: { text: "Agent ${at}" }, params: { attention_timeout: 10000 } })`,
];

function userFile(verbs: number, tools: number): string {
  const steps = Array.from({ length: verbs }, (_, at) => `.${VERBS[at % VERBS.length]!(at)}`);
  const chains = Array.from(
    { length: verbs / 100 },
    (_, at) => `builder${steps.slice(at * 100, at * 100 + 100).join("")};`,
  );
  const definitions = Array.from(
    { length: tools },
    (_, at) => `agent.defineTool("tool${at}", "A tool", {
      type: "object",
      properties: { city${at}: { type: "string" }, days: { type: "integer" }, units: { enum: ["c", "f"] } },
      required: ["city${at}"],
    }, (args) => new FunctionResult(args.city${at}.trim()).updateGlobalData({ days: args.days }));`,
  );
  return `import { AgentBase, FunctionResult } from "swmlkit";
    import { swml, verbs } from "swmlkit/swml";
    const builder = swml();
    const agent = new AgentBase();
    ${[...chains, ...definitions].join("\n")}`;
}

const files = {
  "an empty file": "export {};",
  "the imports alone": userFile(0, 0),
  "200 verbs, 50 tools": userFile(200, 50),
  "2,000 verbs, 500 tools": userFile(2000, 500),
};
const FLAGS =
  "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --lib es2023 --types node".split(" ");

mkdirSync(FOLDER, { recursive: true });
const commands = mapValues(files, (text, name) => {
  writeFileSync(`${FOLDER}/${name}.ts`, text);
  return ["node_modules/typescript/bin/tsc", ...FLAGS, `${FOLDER}/${name}.ts`];
});
const times = processCpuMilliseconds(commands, 3);
rmSync(FOLDER, { recursive: true });
report(mapValues(times, (cpu) => ({ "CPU ms": cpu, "× an empty file": cpu / times["an empty file"]! })));
