import type { PomSection } from "../../pom/index.ts";
import type { SearchOptions, SearchResult } from "../../search/query.ts";
import type { IndexLocation } from "../../search/stores/store.ts";
import { serviceUrl } from "../../support/service-call.ts";
import { cleanQuery, LookupSkill, QUERY, searchSection } from "../lookup/lookup-skill.ts";
import type { LocalLookupParams, ParamReader } from "../lookup/params.ts";

export interface VectorSearchParams extends LocalLookupParams {
  /** A search server, with any credentials in the URL. It needs no further package. */
  remote_url?: string;
  /** The index on that server. Default: `default`. */
  index_name?: string;
  /** A `.swsearch` file. */
  index_file?: string;
  backend?: "sqlite" | "pgvector";
  /** Default: `DATABASE_URL`. */
  connection_string?: string;
  collection_name?: string;
  /** Builds the index from `source_dir` at start-up, embedding only what changed. */
  build_index?: boolean;
  source_dir?: string;
  file_types?: readonly string[];
  exclude_patterns?: readonly string[];
  /** Given to every chunk that is built. */
  global_tags?: readonly string[];
  model_name?: string;
  /** Default: 3. */
  count?: number;
  similarity_threshold?: number;
  /** Searches only chunks with one of these. */
  tags?: readonly string[];
  /** Words the reply your own way. */
  response_format_callback?: (found: {
    response: string;
    query: string;
    results: SearchResult[];
  }) => string | Promise<string>;
}

type Search = (query: string, options: SearchOptions, signal: AbortSignal) => Promise<SearchResult[]>;

/** The most that the model may ask for, unless `count` is more. */
const MAX_ASKED = 20;

function describe({ content, score, metadata: { filename, section, tags } }: SearchResult): string {
  const facts = [
    filename,
    section,
    tags.length > 0 && `tags: ${tags.join(", ")}`,
    `relevance ${score.toFixed(2)}`,
  ];
  return `${facts.filter(Boolean).join("; ")}\n${content}`;
}

export class VectorSearchSkill extends LookupSkill<VectorSearchParams> {
  getName(): string {
    return "native_vector_search";
  }

  getDescription(): string {
    return "Searches an index built by sw-search, here or on a search server";
  }

  protected configure(read: ParamReader<VectorSearchParams>): void | Promise<void> {
    const { remote_url: remote, index_name: indexName, model_name: model } = this.params;
    if (remote) {
      serviceUrl(remote, "native_vector_search: remote_url");
      return this.#offerSearch(read, async (query, options, signal) => {
        const { searchRemote } = await import("../../search/remote.ts");
        return searchRemote(remote, query, { ...options, indexName, signal });
      });
    }
    let location = this.#location(read);
    const source = this.params.build_index ? read.required("source_dir") : undefined;
    const local = import("./shared-indexes.ts");
    this.#offerSearch(read, async (query, options) =>
      (await (await local).sharedIndex(location, model)).search(query, options),
    );
    return local.then(async ({ sharedBuild, sharedIndex }) => {
      const { file_types: fileTypes, exclude_patterns: exclude, global_tags: tags } = this.params;
      if (source)
        location = await sharedBuild(
          { sources: [source], output: location, fileTypes, exclude, tags, model },
          this.context.log,
        );
      await sharedIndex(location, model);
    });
  }

  #location(read: ParamReader<VectorSearchParams>): IndexLocation {
    const { backend, connection_string, index_file, build_index } = this.params;
    if (backend === "pgvector" || (!backend && connection_string)) {
      return {
        connectionString: read.required("connection_string", "DATABASE_URL"),
        collection: read.required("collection_name"),
      };
    }
    if (index_file) return index_file;
    if (build_index) return process.getBuiltinModule("node:path").resolve(read.required("source_dir"));
    throw read.error("give remote_url, index_file, or build_index with source_dir");
  }

  #offerSearch(read: ParamReader<VectorSearchParams>, search: Search): void {
    const { tags, response_format_callback: format } = this.params;
    const usual = read.integer("count", 3, 1, 100);
    const similarityThreshold = read.number("similarity_threshold", 0, 0, 1);
    const count = { type: "integer", description: `How many results, if not ${usual}` } as const;
    this.offer({
      name: "search_knowledge",
      description: "Search the documents for an answer",
      parameters: { type: "object", properties: { query: QUERY, count }, required: ["query"] },
      run: async (args, signal) => {
        const query = cleanQuery(args.query);
        const wanted = Math.max(1, Math.min(args.count ?? usual, Math.max(usual, MAX_ASKED)));
        const results = await search(query, { count: wanted, similarityThreshold, tags }, signal);
        const response = this.listing(query, results.map(describe));
        return format ? format({ response, query, results }) : response;
      },
    });
  }

  override getPromptSections(): PomSection[] {
    return [searchSection("Documents", this.toolName, "something that the documents may cover")];
  }
}
