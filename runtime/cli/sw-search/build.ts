import { parseArgs } from "node:util";
import { STRATEGIES } from "../../search/chunking/settings.ts";
import { type Command, oneOf, UsageError } from "../command.ts";
import {
  BACKEND_FLAGS,
  BACKEND_HELP,
  counted,
  listOf,
  locationOf,
  noteDownload,
  noteNlpBackend,
  numberOf,
  rethrowAsUsage,
  SWITCH,
  TEXT,
} from "./flags.ts";
import { progressDisplay } from "./progress.ts";
import { printValidation } from "./validate.ts";

const HELP = `
Usage: sw-search <source>... [options]        Build an index from files and folders
       sw-search search <index> <query>       Search an index
       sw-search validate <index>             Check an index
       sw-search serve <index>...             Serve indexes over HTTP
       sw-search remote <endpoint> <query>    Search through a server

"sw-search <command> --help" describes each. To build:
  --output FILE                   The index (default: sources.swsearch). A rebuild embeds only what changed
  --file-types TYPES              Extensions read from folders (default: md,txt,rst). Also: html, pdf, docx
  --exclude PATTERNS              Globs to leave out, separated by commas
  --model MODEL                   mini (default), base, large, a name on Hugging Face, or a folder
  --tags TAGS                     Tags for every chunk, separated by commas
  --languages CODES               Recorded in the index (default: en)
  --chunking-strategy NAME        sentence (default), sliding, paragraph, page, semantic, topic, qa, json, markdown
  --max-sentences-per-chunk N     For sentence and qa (default: 5)
  --split-newlines N              N line breaks in a row end a sentence (default: 2)
  --chunk-size WORDS              For sliding and markdown (default: 50)
  --overlap-size WORDS            For sliding (default: 10)
  --semantic-threshold X          For semantic (default: 0.5)
  --topic-threshold X             For topic (default: 0.3)
${BACKEND_HELP}
  --index-nlp-backend NAME        nltk or spacy; accepted, with no effect
  --validate                      Check the index afterwards
  --verbose                       Name each file
`;

const FLAGS = {
  ...BACKEND_FLAGS,
  output: TEXT,
  "file-types": TEXT,
  exclude: TEXT,
  model: TEXT,
  tags: TEXT,
  languages: TEXT,
  "chunking-strategy": TEXT,
  "max-sentences-per-chunk": TEXT,
  "split-newlines": TEXT,
  "chunk-size": TEXT,
  "overlap-size": TEXT,
  "semantic-threshold": TEXT,
  "topic-threshold": TEXT,
  "index-nlp-backend": TEXT,
  validate: SWITCH,
  verbose: SWITCH,
};

export const build: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals: sources } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    if (sources.length === 0) throw new UsageError("Name the files or folders to index.");
    noteNlpBackend("--index-nlp-backend", values["index-nlp-backend"]);
    const { buildIndex } = await import("../../search/build.ts");
    const progress = progressDisplay(values.verbose === true);
    const { output, files, chunks, reused, skipped } = await buildIndex({
      sources,
      output: locationOf(values.output ?? "sources", values),
      fileTypes: listOf(values["file-types"]),
      exclude: listOf(values.exclude),
      model: values.model,
      tags: listOf(values.tags),
      languages: listOf(values.languages),
      chunkingStrategy: oneOf("--chunking-strategy", values["chunking-strategy"] ?? "sentence", STRATEGIES),
      maxSentencesPerChunk: numberOf(values, "max-sentences-per-chunk"),
      splitNewlines: numberOf(values, "split-newlines"),
      chunkSize: numberOf(values, "chunk-size"),
      overlapSize: numberOf(values, "overlap-size"),
      semanticThreshold: numberOf(values, "semantic-threshold"),
      topicThreshold: numberOf(values, "topic-threshold"),
      onDownload: noteDownload,
      onProgress: progress.update,
    })
      .finally(progress.clear)
      .catch(rethrowAsUsage);

    for (const { message } of skipped) console.error(`warning: ${message}`);
    const name = typeof output === "string" ? output : `the collection "${output.collection}"`;
    const notes = [
      reused > 0 && `${counted(reused, "chunk")} unchanged`,
      skipped.length > 0 && `${counted(skipped.length, "file")} skipped`,
    ].filter(Boolean);
    console.log(
      `Built ${name}: ${counted(chunks, "chunk")} from ${counted(files, "file")}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}.`,
    );
    if (values.validate) await printValidation(output, values.verbose === true);
    return 0;
  },
};
