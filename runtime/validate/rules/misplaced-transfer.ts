import { misplacedTransferFlags } from "../transfer-flag.ts";
import type { Rule } from "../rule.ts";

export const misplacedTransfer: Rule = {
  id: "ai/misplaced-transfer",
  severity: "error",
  overridesSchema: true,
  check(outline, { report }) {
    for (const { flag, where } of misplacedTransferFlags(outline)) {
      const message = `The "transfer" flag does nothing ${where}. It belongs beside "SWML", in the same action: { "transfer": true, "SWML": … }.`;
      report(flag, message, { atKey: true });
    }
  },
};
