import { importOptional } from "../support/optional.ts";

export const EMBEDDING_PEERS = ["onnxruntime-node", "@huggingface/tokenizers"];
const SEARCH_PEERS = [...EMBEDDING_PEERS, "libsql", "markdown-it"];

/** Loads one of the packages that local search needs. Its absence names them all, for one install. */
export function importSearchPeer<Module>(load: () => Promise<Module>): Promise<Module> {
  return importOptional("Local search", SEARCH_PEERS, load);
}
