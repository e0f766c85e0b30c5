import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { outdated, strays, write } from "../codegen/output.ts";
import { runPipeline } from "../codegen/pipeline.ts";
import { main } from "../runtime/cli/command.ts";
import { diffModels } from "../runtime/diff/diff.ts";
import { renderText } from "../runtime/diff/render.ts";

const HELP = `
Usage: npm run codegen -- [options]

Regenerates generated/ from schema/.

  --calling <file|url>     Import upstream's calling schema first
  --messaging <file|url>   Import upstream's messaging schema first
  --update                 Import both from the sources in schema/lock.json
  --revision <commit>      The upstream revision to record for an import
  --no-overlay             Generate from upstream alone, without our corrections
  --out <folder>           Write the generated files there, and nothing in the repository
  --check                  Write nothing; fail if the files are stale
`;

const OPTIONS = {
  calling: { type: "string" },
  messaging: { type: "string" },
  update: { type: "boolean", default: false },
  revision: { type: "string" },
  "no-overlay": { type: "boolean", default: false },
  out: { type: "string" },
  check: { type: "boolean", default: false },
} as const;

const ROOT = join(import.meta.dirname, "..");

async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const schemaFolder = join(ROOT, "schema");
  const { schemaFiles, generatedFiles, imported, upkeep } = await runPipeline({
    schemaFolder,
    imports: { calling: values.calling, messaging: values.messaging },
    update: values.update,
    revision: values.revision,
    overlay: !values["no-overlay"],
  });
  for (const { before, after } of imported) {
    console.log(renderText([{ title: `The ${after.dialect} schema`, changes: diffModels(before, after) }]));
  }
  for (const line of upkeep) console.log(line);

  const inRepository = values.out === undefined;
  const folder = resolve(values.out ?? join(ROOT, "generated"));
  const leftovers = inRepository ? strays(folder, generatedFiles) : [];
  const stale = [...outdated(folder, generatedFiles), ...leftovers];
  if (values.check) {
    if (stale.length > 0) throw new Error(`stale output: ${stale.join(", ")}. Run "npm run codegen".`);
    console.error("The generated files are up to date.");
    return 0;
  }
  if (inRepository) write(schemaFolder, schemaFiles);
  write(folder, generatedFiles, leftovers);
  console.error(`Generated ${generatedFiles.size} files, of which ${stale.length} changed.`);
  return 0;
}

await main("codegen", { help: HELP, run });
