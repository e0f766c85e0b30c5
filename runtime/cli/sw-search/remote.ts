import { createInterface } from "node:readline/promises";
import { parseArgs } from "node:util";
import { searchRemote } from "../../search/remote.ts";
import { type Command, UsageError } from "../command.ts";
import { numberOf, rethrowAsUsage, TEXT } from "./flags.ts";
import { printResults, QUERY_FLAGS, QUERY_HELP, searchOptionsOf } from "./results.ts";

async function askPassword(user: string): Promise<string> {
  if (!process.stdin.isTTY) throw new UsageError("--user needs --password or SWML_BASIC_AUTH_PASSWORD.");
  // With no output, what is typed is not shown.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(`Password for ${user}: `);
  try {
    for await (const line of terminal) return line;
    throw new Error("No password was given.");
  } finally {
    terminal.close();
    process.stderr.write("\n");
  }
}

export const remote: Command = {
  help: `
Usage: sw-search remote <endpoint> <query> --index-name NAME [options]

  --index-name NAME               The index on the server (required)
${QUERY_HELP}
  --timeout SECONDS               (default: 30)
  --user USER                     The basic-auth user
  --password PASSWORD             Without it, SWML_BASIC_AUTH_PASSWORD is read, or you are asked
`,
  async run(args) {
    const flags = { ...QUERY_FLAGS, "index-name": TEXT, timeout: TEXT, user: TEXT, password: TEXT };
    const { values, positionals } = parseArgs({ args, options: flags, allowPositionals: true });
    const [endpoint, ...words] = positionals;
    const { "index-name": indexName, user, password } = values;
    const seconds = numberOf(values, "timeout") ?? 30;
    if (!endpoint || words.length === 0) throw new UsageError("Give the server's URL and a query.");
    if (!indexName) throw new UsageError("--index-name is required.");
    if (password && !user) throw new UsageError("--password needs --user.");
    if (seconds <= 0 || seconds > 86_400)
      throw new UsageError("--timeout takes seconds, above 0 and at most a day.");
    const auth = user
      ? { user, password: password || process.env.SWML_BASIC_AUTH_PASSWORD || (await askPassword(user)) }
      : undefined;
    const query = words.join(" ");
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const options = { ...searchOptionsOf(values), indexName, auth, signal };
    printResults(query, await searchRemote(endpoint, query, options).catch(rethrowAsUsage), values);
    return 0;
  },
};
