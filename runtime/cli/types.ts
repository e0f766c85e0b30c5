import { replyTypes } from "../datamap/reply-types.ts";
import { displayName, readText, STDIN } from "../source/files.ts";
import { parseSource } from "../source/parse.ts";
import { UsageError, type Command } from "./command.ts";

const HELP = `
Usage: swml types <sample.json>... [--name <Type>]

Prints a TypeScript type for an API's reply. Give it to new DataMap<Type>(...), and a
misspelt \${response...} path no longer compiles. With several samples of the same API,
a field that some lack is optional. "-" reads standard input.

Options:
  --name <Type>   The type's name. By default it comes from the first file's name.

Example:
  swml types weather.json > weather.ts
`;

async function readSample(path: string): Promise<unknown> {
  const { value, findings, format } = parseSource(await readText(path), path);
  const [finding] = findings;
  if (finding) throw new Error(`${displayName(path)}:${finding.line}:${finding.column}: ${finding.message}`);
  if (format === "json" && typeof value === "object") return value;
  throw new Error(
    `${displayName(path)} is not a JSON object or array, the only replies that a DataMap reads.`,
  );
}

export const typesCommand: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = process
      .getBuiltinModule("node:util")
      .parseArgs({ args, options: { name: { type: "string" } }, allowPositionals: true });
    const [first] = positionals;
    if (first === undefined) throw new UsageError("Name a file that holds a sample reply.");
    if (values.name !== undefined && !/^[A-Z][A-Za-z0-9]*$/.test(values.name)) {
      throw new UsageError(`--name takes a name such as WeatherReply; not "${values.name}".`);
    }
    const name =
      values.name ?? (first === STDIN ? "Reply" : process.getBuiltinModule("node:path").parse(first).name);
    const types = await replyTypes(name, await Promise.all(positionals.map(readSample)));
    console.log(types.trimEnd());
    return 0;
  },
};
