import { parseArgs } from "node:util";
import { RANKINGS } from "../../search/query.ts";
import { SearchIndex } from "../../search/search-index.ts";
import { type Command, oneOf, UsageError } from "../command.ts";
import {
  BACKEND_FLAGS,
  BACKEND_HELP,
  locationOf,
  noteDownload,
  noteNlpBackend,
  rethrowAsUsage,
  TEXT,
} from "./flags.ts";
import { printResults, QUERY_FLAGS, QUERY_HELP, searchOptionsOf } from "./results.ts";

export const search: Command = {
  help: `
Usage: sw-search search <index> <query> [options]

${QUERY_HELP}
  --ranking NAME                  hybrid (default), vector or keyword
  --model MODEL                   Where the index's model is, if not under the name that the index records
${BACKEND_HELP}
  --query-nlp-backend NAME        nltk or spacy; accepted, with no effect
`,
  async run(args) {
    const flags = { ...QUERY_FLAGS, ...BACKEND_FLAGS, ranking: TEXT, model: TEXT, "query-nlp-backend": TEXT };
    const { values, positionals } = parseArgs({ args, options: flags, allowPositionals: true });
    const [name, ...words] = positionals;
    if (!name || words.length === 0) throw new UsageError("Give an index and a query.");
    noteNlpBackend("--query-nlp-backend", values["query-nlp-backend"]);
    const query = words.join(" ");
    const options = {
      ...searchOptionsOf(values),
      ranking: oneOf("--ranking", values.ranking ?? "hybrid", RANKINGS),
    };
    const index = await SearchIndex.open(locationOf(name, values), {
      model: values.model,
      onDownload: noteDownload,
    });
    try {
      printResults(query, await index.search(query, options).catch(rethrowAsUsage), values);
      return 0;
    } finally {
      await index.close();
    }
  },
};
