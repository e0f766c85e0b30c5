import { field } from "../place.ts";
import type { Rule } from "../rule.ts";
import { misplacedTransferFlags } from "../transfer-flag.ts";

export const transferKeepsAi: Rule = {
  id: "ai/transfer-keeps-ai",
  severity: "warning",
  check(outline, { report, isFaulty }) {
    let flagged: Set<unknown> | undefined;
    for (const { action, sections } of outline.scripts) {
      if (!action || field(action, "transfer").value !== undefined || isFaulty(action)) continue;
      if (![...sections.values()].some(({ steps }) => steps.some(({ verb }) => verb === "connect"))) continue;
      flagged ??= new Set(misplacedTransferFlags(outline).map((misplaced) => misplaced.action.parent));
      if (flagged.has(action.parent)) continue;
      const message = `The AI session, and its billing, continue during this "connect". Put "transfer": true beside "SWML" to end it, or "transfer": false to return to the agent.`;
      report(field(action, "SWML"), message, { atKey: true });
    }
  },
};
