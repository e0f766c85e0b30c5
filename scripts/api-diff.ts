import { join } from "node:path";
import { parseArgs } from "node:util";
import { diffAgainst, suggestedBump } from "../codegen/api-diff.ts";
import { main } from "../runtime/cli/command.ts";
import { REPORT_FLAGS, REPORT_HELP, reportOptions } from "../runtime/cli/diff/options.ts";
import { render } from "../runtime/diff/render.ts";

const HELP = `
Usage: npm run api:diff -- [--base <git ref>] [options]

Compares the checkout's generated API and exports with a git ref.

  --base <git ref>              What to compare with (default: HEAD)
${REPORT_HELP}
`;

function run(args: string[]): number {
  const { values } = parseArgs({
    args,
    options: { ...REPORT_FLAGS, base: { type: "string", default: "HEAD" } },
  });
  const { format, exitCode } = reportOptions(values);
  const reports = diffAgainst(join(import.meta.dirname, ".."), values.base);
  const changes = reports.flatMap((report) => report.changes);
  const advice = `Suggested version bump: ${suggestedBump(changes)}`;
  console.log(render(reports, format));
  if (format === "json") console.error(advice);
  else console.log(`\n${advice}`);
  return exitCode(changes);
}

await main("api:diff", { help: HELP, run });
