// An agent with one typed tool. Try it: swaig-test examples/simple-agent.ts --exec get_order --number 1001
import { AgentBase, FunctionResult, ToolError } from "swmlkit";

const ORDERS = new Map([
  [1001, "on its way"],
  [1002, "being packed"],
]);

export const agent = new AgentBase({ name: "orders" })
  .promptAddSection("Role", "You tell callers where their orders are.")
  .addLanguage("English", "en-US", "rime.spore")
  .defineTool({
    name: "get_order",
    description: "Find the state of an order",
    parameters: {
      type: "object",
      properties: { number: { type: "integer", description: "The order number" } },
      required: ["number"],
    },
    handler: ({ number }) => {
      const state = ORDERS.get(number);
      if (!state) throw new ToolError(`There is no order ${number}. Ask the caller to repeat the number.`);
      return new FunctionResult(`Order ${number} is ${state}.`).updateGlobalData({ last_order: number });
    },
  });

await agent.run();
