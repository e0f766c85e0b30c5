import { formatOfName, formatPom, POM_FORMATS, readPom } from "../pom/formats/convert.ts";
import { addToSection, findSection, type Pom } from "../pom/pom.ts";
import { codeOf } from "../support/errors.ts";
import { nearest } from "../support/spelling.ts";
import { oneOf, UsageError, type Command } from "./command.ts";

const HELP = `
Usage: pom-tool <file> [options]

Converts a prompt (POM) between Markdown, XML, JSON and YAML. "-" reads standard input.

Options:
  --output <format>             md, xml, json or yaml. Default: that of --outfile, else md
  --input <format>              Default: judged by the file's extension, else by its text
  --outfile <file>              Write there, not to standard output
  --force                       Let --outfile replace a file
  --merge_pom "<title>:<file>"  Append that file's sections under a section. May be repeated
`;

function titlesOf(pom: Pom): string[] {
  return pom.flatMap(({ title, subsections = [] }) => [...(title ? [title] : []), ...titlesOf(subsections)]);
}

async function merge(pom: Pom, request: string): Promise<Pom> {
  // Titles and Windows paths both hold colons, so the longest title that exists decides.
  const colons = [...request.matchAll(/:/g)].map(({ index }) => index);
  if (colons.length === 0) throw new UsageError(`--merge_pom takes "<title>:<file>"; not "${request}".`);
  const colon = colons.findLast((index) => findSection(pom, request.slice(0, index).trim()));
  const title = request.slice(0, colon ?? colons[0]).trim();
  if (colon === undefined) {
    const meant = nearest(title, titlesOf(pom));
    throw new Error(`No section is titled "${title}".${meant ? ` Did you mean "${meant}"?` : ""}`);
  }
  return addToSection(pom, title, { subsections: await readPom(request.slice(colon + 1).trim()) });
}

function writeOutfile(file: string, text: string, force: boolean): void {
  try {
    process.getBuiltinModule("node:fs").writeFileSync(file, text, { flag: force ? "w" : "wx" });
  } catch (error) {
    if (codeOf(error) === "ENOENT")
      throw new Error(`Cannot write ${file}: its folder does not exist.`, { cause: error });
    throw codeOf(error) === "EEXIST" ? new Error(`${file} exists. Add --force to replace it.`) : error;
  }
}

export const pomTool: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = process.getBuiltinModule("node:util").parseArgs({
      args,
      allowPositionals: true,
      options: {
        output: { type: "string" },
        input: { type: "string" },
        outfile: { type: "string" },
        force: { type: "boolean" },
        merge_pom: { type: "string", multiple: true },
      },
    });
    const [file] = positionals;
    if (file === undefined || positionals.length > 1) throw new UsageError("Name one file to convert.");
    const output = oneOf(
      "--output",
      values.output ?? formatOfName(values.outfile ?? "") ?? "md",
      POM_FORMATS,
    );

    let pom = await readPom(file, values.input ? oneOf("--input", values.input, POM_FORMATS) : undefined);
    for (const request of values.merge_pom ?? []) pom = await merge(pom, request);
    const text = await formatPom(pom, output);
    if (values.outfile) writeOutfile(values.outfile, text, values.force ?? false);
    else process.stdout.write(text);
    return 0;
  },
};
