import { filesIn, isFolder, STDIN } from "../../source/files.ts";
import { messageOf } from "../../support/errors.ts";
import { nearest } from "../../support/spelling.ts";
import { printable } from "../../validate/report/text.ts";
import { RULES } from "../../validate/rules/index.ts";
import { oneOf, UsageError, type Command } from "../command.ts";
import { checkFile, type CheckedFile } from "./check-file.ts";
import { FORMATS, render, summary } from "./output.ts";
import { painter, print } from "./print.ts";

const HELP = `
Usage: swml validate <files, folders or -> [options]

Checks SWML written as JSON or YAML. In a folder it reads the .json, .yaml, .yml and .swml
files that hold SWML; "-" reads standard input.

Options:
  --format <name>    text (default), json, sarif or github
  --strict           Fail on warnings too
  --fix              Rewrite legacy forms in place, keeping comments. With "-", print the
                     fixed document, and the diagnostics to standard error
  --dialect <name>   calling or messaging; detected by default
  --disable <rules>  Turn off rules by id, separated by commas

Exits 0 when there is no error, 1 when there is, and 2 on bad usage.
`;

const EXTENSIONS = ["json", "yaml", "yml", "swml"];

/** With the `schema/` rules, those that can be turned off. The others leave no document to check. */
const RULE_IDS = [
  "syntax/duplicate-key",
  "syntax/trailing-comma",
  "syntax/comment",
  "syntax/lossy-number",
  "syntax/cut-by-comment",
  ...RULES.map(({ id }) => id),
];

function ruleId(id: string): string {
  if (RULE_IDS.includes(id) || id.startsWith("schema/")) return id;
  const meant = nearest(id, RULE_IDS) ?? RULE_IDS.find((known) => known.endsWith(`/${id}`));
  throw new UsageError(`There is no rule "${id}" to turn off.${meant ? ` Did you mean "${meant}"?` : ""}`);
}

/** Each file once, with whether it was only found in a folder. */
async function filesAt(paths: string[]): Promise<Map<string, boolean>> {
  const files = new Map<string, boolean>();
  for (const path of paths) {
    if (!isFolder(path)) files.set(path, false);
    else for (const file of await filesIn(path, EXTENSIONS)) files.set(file, files.get(file) ?? true);
  }
  return files;
}

export const validateCommand: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals: paths } = process.getBuiltinModule("node:util").parseArgs({
      args,
      allowPositionals: true,
      options: {
        format: { type: "string", default: "text" },
        strict: { type: "boolean", default: false },
        fix: { type: "boolean", default: false },
        dialect: { type: "string" },
        disable: { type: "string", multiple: true, default: [] },
      },
    });
    if (paths.length === 0) throw new UsageError('Name a file or folder, or "-" for standard input.');
    const format = oneOf("--format", values.format, FORMATS);
    const options = {
      fix: values.fix,
      dialect:
        values.dialect === undefined
          ? undefined
          : oneOf("--dialect", values.dialect, ["calling", "messaging"]),
      disable: values.disable.flatMap((list) => list.split(",")).map((id) => ruleId(id.trim())),
    };

    const checked: CheckedFile[] = [];
    let [skipped, failures] = [0, 0];
    for (const [path, mayBeOther] of await filesAt(paths)) {
      try {
        const file = await checkFile(path, { ...options, mayBeOther });
        if (file) checked.push(file);
        else skipped++;
      } catch (error) {
        console.error(`swml: ${printable(messageOf(error))}`);
        failures++;
      }
    }

    const channel = values.fix && paths.includes(STDIN) ? "stderr" : "stdout";
    await print(channel, render(checked, format, painter(channel)));
    if (checked.length + failures === 0) throw new Error(`Found no SWML in ${paths.join(", ")}.`);
    if (format === "text" && checked.length > 0) await print("stderr", `${summary(checked, skipped)}\n`);
    const fails = checked.some(({ marked }) =>
      marked.some(({ diagnostic }) => values.strict || diagnostic.severity === "error"),
    );
    return fails || failures > 0 ? 1 : 0;
  },
};
