import { isBreaking, type Change } from "../../diff/change.ts";
import { FORMATS, type Format } from "../../diff/render.ts";
import { oneOf } from "../command.ts";

/** The flags that every diff command has. */
export const REPORT_FLAGS = {
  format: { type: "string", default: "text" },
  "fail-on": { type: "string" },
} as const;

export const REPORT_HELP = `  --format text|json|markdown   How to print the changes (default: text)
  --fail-on breaking            Exit 1 if any change is breaking`;

export function reportOptions(values: { format: string; "fail-on"?: string }): {
  format: Format;
  exitCode(changes: Change[]): number;
} {
  const failsOnBreaking =
    values["fail-on"] !== undefined && oneOf("--fail-on", values["fail-on"], ["breaking"]);
  const fails = (change: Change): boolean =>
    change.kind === "document-broken" || (failsOnBreaking && isBreaking(change));
  return {
    format: oneOf("--format", values.format, FORMATS),
    exitCode: (changes) => (changes.some(fails) ? 1 : 0),
  };
}
