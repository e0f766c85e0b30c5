import { microsecondsPerCall, report } from "./measure.ts";

// Through the build, as users get it. The type checker runs without one.
const built = new URL("../../dist/index.js", import.meta.url).href;
const { ContextBuilder, FunctionResult }: typeof import("../../runtime/index.ts") = await import(built);

const TO = "+15555550100";
const response = "Your order has shipped.";
const connect = { version: "1.0.0" as const, sections: { main: [{ connect: { to: TO } }] } };

const cases: Record<string, Record<"ours" | "literal", () => unknown>> = {
  "response only": {
    ours: () => new FunctionResult(response).toJson(),
    literal: () => JSON.stringify({ response }),
  },
  "data and a transfer": {
    ours: () => new FunctionResult(response).updateGlobalData({ order: 7 }).connect(TO).toJson(),
    literal: () =>
      JSON.stringify({
        response,
        action: [{ set_global_data: { order: 7 } }, { transfer: true, SWML: connect }],
      }),
  },
  "executeSwml, linted": {
    ours: () => new FunctionResult(response).executeSwml(connect, true).toJson(),
    literal: () => JSON.stringify({ response, action: [{ transfer: true, SWML: connect }] }),
  },
};

for (const [contextCount, stepCount] of [
  [3, 4],
  [50, 100],
] as const) {
  const builder = new ContextBuilder();
  for (let index = 0; index < contextCount; index++) {
    const context = builder.addContext(index === 0 ? "default" : `context_${index}`);
    for (let step = 0; step < stepCount; step++) context.addStep(`step_${step}`).setText(response);
  }
  const wire = builder.build();
  cases[`copy ${contextCount}x${stepCount} steps, change one`] = {
    ours: () => {
      const copy = builder.clone();
      copy.getContext("default")?.getStep("step_1")?.setText("Changed");
      return JSON.stringify(copy.build());
    },
    literal: () => JSON.stringify(wire),
  };
}

const rows = Object.entries(cases).map(([name, contenders]) => {
  const { ours, literal } = microsecondsPerCall(contenders, 5);
  return [name, { "ours (µs)": ours, "JSON.stringify alone (µs)": literal, ratio: ours / literal }];
});
report(Object.fromEntries(rows));
