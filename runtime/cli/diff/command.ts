import { parseArgs } from "node:util";
import type { Model } from "../../../schema/model.ts";
import type { Change } from "../../diff/change.ts";
import { diffModels } from "../../diff/diff.ts";
import { breakageCheck, isDocumentOf } from "../../diff/documents.ts";
import { render } from "../../diff/render.ts";
import { readModel } from "../../model/read.ts";
import { expandFolders, readText } from "../../source/files.ts";
import { parseSource } from "../../source/parse.ts";
import { messageOf } from "../../support/errors.ts";
import { UsageError, type Command } from "../command.ts";
import { REPORT_FLAGS, REPORT_HELP, reportOptions } from "./options.ts";

const HELP = `
Usage: swml diff <old> <new> [options] [--check <files or folders>...]

Says what changed between two revisions of the SWML schema. Each is one of
SignalWire's schema files or one of swmlkit's model files.

${REPORT_HELP}
  --check <files or folders>    List the places in your documents that the
                                change breaks, and exit 1 if there are any
`;

async function load(path: string): Promise<Model> {
  const text = await readText(path);
  try {
    return readModel(text);
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

async function brokenDocuments(before: Model, after: Model, paths: string[]): Promise<Change[]> {
  const check = breakageCheck(before, after);
  const changes: Change[] = [];
  let count = 0;
  for (const file of await expandFolders(paths, ["json", "yaml", "yml", "swml"])) {
    const source = parseSource(await readText(file), file);
    const { value } = source;
    if (value === undefined) console.error(`${file} was not checked: ${source.findings[0]?.message}`);
    if (!isDocumentOf(after.dialect, value)) continue;
    count++;
    changes.push(...check(file, source));
  }
  console.error(`Checked ${count} ${after.dialect} document${count === 1 ? "" : "s"}.`);
  return changes;
}

export const diffCommand: Command = {
  help: HELP,
  async run(args) {
    const options = { ...REPORT_FLAGS, check: { type: "string", multiple: true } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { format, exitCode } = reportOptions(values);
    const [oldPath, newPath, ...more] = positionals;
    if (oldPath === undefined || newPath === undefined || (more.length > 0 && !values.check)) {
      throw new UsageError("Name two schemas: swml diff <old> <new>.");
    }
    const [before, after] = [await load(oldPath), await load(newPath)];
    const changes = diffModels(before, after);
    if (values.check) changes.push(...(await brokenDocuments(before, after, [...values.check, ...more])));
    console.log(render([{ title: `The ${after.dialect} schema`, changes }], format));
    return exitCode(changes);
  },
};
