import { existsSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { SearchServer } from "../../search/server.ts";
import { EXTENSION } from "../../search/stores/store.ts";
import { readText } from "../../source/files.ts";
import { messageOf } from "../../support/errors.ts";
import { isObject, mapValues } from "../../support/objects.ts";
import { type Command, UsageError } from "../command.ts";
import { BACKEND_FLAGS, BACKEND_HELP, connectionStringOf, noteDownload, numberOf, TEXT } from "./flags.ts";

const DEFAULT_CONFIG = "search_config.json";

interface ServiceConfig {
  indexes?: Record<string, string>;
  port?: number;
  backend?: string;
  "connection-string"?: string;
}

async function readConfig(file: string): Promise<ServiceConfig> {
  const text = await readText(file);
  try {
    const { service } = JSON.parse(text);
    if (!isObject(service) || !isObject(service.indexes))
      throw new Error('it needs {"service": {"indexes": {"NAME": "FILE"}}}');
    const { indexes, port, backend, connection_string: connection } = service;
    return {
      indexes: mapValues(indexes, String),
      port: port === undefined ? undefined : Number(port),
      backend: backend ? String(backend) : undefined,
      "connection-string": connection ? String(connection) : undefined,
    };
  } catch (cause) {
    throw new Error(`Cannot use ${file}: ${messageOf(cause)}`, { cause });
  }
}

function namedIndexes(words: readonly string[]): Record<string, string> {
  const indexes = Object.fromEntries(
    words.map((word) => /^([\w.-]+)=(.+)$/s.exec(word)?.slice(1) ?? [basename(word, EXTENSION), word]),
  );
  if (Object.keys(indexes).length < words.length)
    throw new UsageError("Two indexes have one name. Write NAME=FILE.");
  return indexes;
}

export const serve: Command = {
  help: `
Usage: sw-search serve [[NAME=]<index>...] [options]

Serves indexes to "sw-search remote" and the native_vector_search skill. An index is named after its
file, and a lone one also answers as "default". Clients need SWML_BASIC_AUTH_USER (default: signalwire)
and SWML_BASIC_AUTH_PASSWORD (default: a random one, printed at the start).

  --config FILE                   Read service.indexes from a file (default, with no index named: ${DEFAULT_CONFIG})
  --host HOST                     (default: 0.0.0.0)
  --port PORT                     (default: PORT, else 8001)
  --model MODEL                   Where the indexes' model is, if not under the name that they record
${BACKEND_HELP}
`,
  async run(args) {
    const flags = { ...BACKEND_FLAGS, config: TEXT, host: TEXT, port: TEXT, model: TEXT };
    const { values, positionals } = parseArgs({ args, options: flags, allowPositionals: true });
    const file =
      values.config ?? (positionals.length === 0 && existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined);
    const config = file ? await readConfig(file) : {};
    const indexes = { ...config.indexes, ...namedIndexes(positionals) };
    if (Object.keys(indexes).length === 0) throw new UsageError("Name an index to serve.");
    const server = await SearchServer.open({
      indexes,
      connectionString: connectionStringOf({ ...config, ...values }),
      host: values.host,
      port: numberOf(values, "port") ?? config.port,
      model: values.model,
      onDownload: noteDownload,
    });
    console.log(`Serving ${Object.keys(indexes).join(", ")} at ${await server.listen()}`);
    const { user, password, generated } = server.credentials;
    if (generated)
      console.error(`User: ${user}  Password: ${password}  (set SWML_BASIC_AUTH_PASSWORD to choose one)`);
    return 0;
  },
};
