import { expect, it } from "vitest";
import { draw } from "../../runtime/graph/draw.ts";
import { Script } from "../../runtime/simulate/script.ts";
import { simulateCall } from "../../runtime/simulate/simulate-call.ts";
import { corpus, describeShared } from "../support/shared.ts";

describeShared("the corpus", () => {
  it("runs to an end or to a placed error, and to no schema error where it is valid", async () => {
    for (const { file, text, verdict } of corpus()) {
      for (const inputs of [[], ["1", "sales", "2"]]) {
        const { error } = (await simulateCall(text, { inputs })).ended;
        if (!error) continue;
        expect(error.line, file).toBeGreaterThan(0);
        const isUnexpected =
          verdict === "valid" && /parameter_(missing|undefined|conflict)|element|simulator/.test(error.code);
        expect(isUnexpected && !error.code.includes("section_"), `${file}: ${error.message}`).toBe(false);
      }
    }
  });

  it("draws, with every position a number", async () => {
    for (const { file, text } of corpus()) {
      const script = new Script(text);
      if (script.flow.sections.size === 0) continue;
      expect(await draw(script, "mermaid"), file).toMatch(/^flowchart TD\n {2}subgraph /);
      expect((await draw(script, "svg")).replace(/>[^<]*/g, ""), file).not.toMatch(/NaN|undefined|Infinity/);
    }
  });
});
