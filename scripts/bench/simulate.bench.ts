/** 1,000 simulated calls through a ten-step menu, beside the target of 2 seconds; then the commands. */
import { stringify } from "yaml";
import { processCpuMilliseconds, report } from "./measure.ts";

const built = new URL("../../dist/testing/index.js", import.meta.url).href;
const { simulateCall }: typeof import("../../runtime/testing/index.ts") = await import(built);

const RUNS = 1000;
const TARGET_MS = 2000;

const say = (text: string): object => ({ play: { url: `say:${text}` } });

const menu = {
  sections: {
    main: [
      { answer: {} },
      { set: { area: "${call.from.substring(2, 5)}", price: 4.5 } },
      { prompt: { play: "say:How many tickets?", max_digits: 2 } },
      { set: { total: "${price * parseInt(prompt_value)}" } },
      {
        cond: [
          { when: "total > 50", then: [say("Delivery is free.")] },
          { else: [say("Delivery is extra.")] },
        ],
      },
      { prompt: { play: "say:That is ${total.toFixed(2)} dollars. Press 1 to confirm." } },
      {
        switch: { variable: "prompt_value", case: { 1: [say("Thank you.")] }, default: [say("Cancelled.")] },
      },
      { send_sms: { to_number: "${call.from}", from_number: "${call.to}", body: "Total: ${total}" } },
      say("Goodbye, caller from ${area}."),
      { hangup: {} },
    ],
  },
};

async function measure(document: string | typeof menu): Promise<Record<string, number>> {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  for (let run = 0; run < RUNS; run++) {
    const scenario = { from: `+1555555${1000 + run}`, inputs: [String(run % 100), String(run % 3)] };
    const { ended } = await simulateCall(document, scenario);
    if (ended.reason !== "hangup") throw new Error(`The menu ended with ${JSON.stringify(ended)}`);
  }
  const { user, system } = process.cpuUsage(cpu);
  const elapsed = performance.now() - wall;
  return { "wall ms": elapsed, "CPU ms": (user + system) / 1000, "wall / target": elapsed / TARGET_MS };
}

report({
  "1,000 runs of an object, from a cold start": await measure(menu),
  "1,000 runs of YAML text": await measure(stringify(menu)),
});

const swml = (...args: string[]): string[] => ["dist/cli/swml.js", ...args];
const commands = processCpuMilliseconds(
  {
    "swml run, no expression": swml("run", "examples/menu.yaml"),
    "swml run, with one": swml("run", "examples/menu.yaml", "--input", "1"),
    "swml graph": swml("graph", "examples/menu.yaml"),
    "swml graph --format svg": swml("graph", "examples/menu.yaml", "--format", "svg"),
  },
  7,
);
report(
  Object.fromEntries(
    Object.entries(commands).map(([name, ms]) => [
      name,
      { "CPU ms": ms, "x node -e 0": ms / commands["node -e 0"] },
    ]),
  ),
);
