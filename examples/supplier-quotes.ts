// Asks three suppliers for a price at once. One is too slow, and the caller hears the other two in time.
// Try it: swaig-test examples/supplier-quotes.ts --exec get_quotes --item bricks --quantity 10
import { setTimeout as sleep } from "node:timers/promises";
import { AgentBase, FunctionResult } from "swmlkit";
import { asTool, flow, type CommResult, type Handler } from "swmlkit/orchestration";

/** Stands in for a supplier's API. A real one would pass `signal` to `fetch`. */
function supplier(unitPrice: number, delayMs: number): Handler {
  return async ({ data }, { signal }) => {
    await sleep(delayMs, undefined, { signal });
    return String(unitPrice * Number(data.quantity));
  };
}

function compare(results: readonly CommResult[]): string {
  const quotes = results
    .flatMap(({ agentId, reply }) => (reply ? { agentId, total: Number(reply.content) } : []))
    .toSorted((a, b) => a.total - b.total)
    .map(({ agentId, total }) => `${agentId} quotes ${total} dollars.`);
  const missing = results
    .filter(({ success }) => !success)
    .map(({ agentId }) => `${agentId} did not answer.`);
  return [...quotes, ...missing].join(" ");
}

const quotes = flow({ name: "quotes" })
  .parallel(
    "ask",
    { Northside: supplier(14, 120), Harbour: supplier(12, 300), Uplands: supplier(9, 30_000) },
    { merge: compare },
  )
  .errorHandler(() => "No supplier answered. Offer to call back.");

export const agent = new AgentBase({ name: "purchasing" });
agent.setPromptText("You help a builder price materials. Get quotes, and give the cheapest first.");
agent.defineTool(
  asTool(quotes, {
    name: "get_quotes",
    description: "Ask every supplier for a price",
    parameters: {
      type: "object",
      properties: { item: { type: "string" }, quantity: { type: "integer", minimum: 1 } },
      required: ["item", "quantity"],
    },
    timeoutMs: 2000,
    fillers: { default: ["Let me ask around."] },
    output: (reply) => new FunctionResult(reply.content).updateGlobalData({ last_quotes: reply.content }),
  }),
);

await agent.run();
