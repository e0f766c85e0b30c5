import { expect, it } from "vitest";
import { AgentBase } from "../../runtime/index.ts";
import { MathSkill, type MathParams } from "../../runtime/skills/math/math-skill.ts";
import { runTool } from "../../runtime/tools/run-tool.ts";

async function calculate(args: object, params: MathParams = {}) {
  const skill = new MathSkill();
  skill.setup(params);
  return (await runTool(skill.registerTools()[0], args)).toJSON().response;
}

it("answers in a sentence, to the precision set or asked for", async () => {
  expect(await calculate({ expression: "25 * 47" })).toBe("The result of 25 * 47 is 1175.");
  expect(await calculate({ expression: "2/3" })).toBe("The result of 2/3 is about 0.67.");
  expect(await calculate({ expression: "2/3" }, { precision: 4 })).toContain("0.6667.");
  expect(await calculate({ expression: "2/3", precision: 1 }, { precision: 4 })).toContain("0.7.");
});

it("tells the model what to correct", async () => {
  const expression = `${"1+".repeat(50)}1`;
  expect(await calculate({ expression })).toContain("longer than 100 characters");
  expect(await calculate({ expression }, { max_expression_length: 101 })).toContain("is 51.");
  expect(await calculate({ expression: "1/0" })).toBe("Division by zero has no result.");
});

it("refuses options that cannot work when it is added", () => {
  const agent = new AgentBase({ name: "sums" });
  expect(() => agent.addSkill("math", { precision: 2.5 })).toThrow("precision must be a whole number");
  expect(() => agent.addSkill("math", { max_expression_length: 0 })).toThrow("max_expression_length");
  expect(agent.addSkill("math").listSkills()).toEqual(["math"]);
});
