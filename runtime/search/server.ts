import { dirname, resolve, sep } from "node:path";
import { basicAuthCheck } from "../serve/basic-auth.ts";
import {
  headerOf,
  HttpError,
  type HttpRequest,
  type HttpResult,
  jsonResult,
  pathOf,
  readWithin,
  type RequestHandler,
  UNAUTHORISED,
} from "../serve/http.ts";
import { NodeServer } from "../serve/node-server.ts";
import { parseQuery } from "../serve/query.ts";
import { parseBody } from "../serve/router.ts";
import { isOn, type ServiceOptions, serviceSettings, type Settings } from "../serve/settings.ts";
import { fetchThrough } from "../serve/web.ts";
import { messageOf } from "../support/errors.ts";
import { QueryError, type SearchOptions } from "./query.ts";
import { type OpenOptions, SearchIndex } from "./search-index.ts";
import { EXTENSION } from "./stores/store.ts";

export interface SearchServerOptions
  extends
    OpenOptions,
    Pick<ServiceOptions, "host" | "authUser" | "authPassword" | "envProvider" | "logLevel" | "logger"> {
  /** By name: a `.swsearch` file or, with `connectionString`, a collection. */
  indexes: Record<string, string>;
  connectionString?: string;
  /** Default: `PORT`, else 8001. */
  port?: number;
}

interface Served {
  index: SearchIndex;
  running: Set<Promise<unknown>>;
}

const MAX_BODY_BYTES = 65_536;

/** Serves indexes over HTTP, in the protocol of the Python SDK's search service. */
export class SearchServer implements RequestHandler {
  readonly #options: SearchServerOptions;
  readonly #settings: Settings;
  readonly #isAuthorised: (header: string | undefined) => boolean;
  readonly #served = new Map<string, Served>();
  #server?: NodeServer;

  private constructor(options: SearchServerOptions) {
    this.#options = options;
    const settings = serviceSettings("sw-search", { ...options, port: 8001 });
    this.#settings = { ...settings, port: options.port ?? settings.port };
    this.#isAuthorised = basicAuthCheck(settings.user, settings.password);
  }

  /** Opens every index, so that a bad one is found before any caller waits on it. */
  static async open(options: SearchServerOptions): Promise<SearchServer> {
    const server = new SearchServer(options);
    try {
      for (const [name, source] of Object.entries(options.indexes)) await server.#load(name, source);
      return server;
    } catch (error) {
      await server.close();
      throw error;
    }
  }

  get credentials(): { user: string; password: string; generated: boolean } {
    const { user, password, passwordIsGenerated } = this.#settings;
    return { user, password, generated: passwordIsGenerated };
  }

  /** Resolves to the local URL. */
  listen(): Promise<string> {
    return (this.#server ??= new NodeServer(this, this.#settings)).listen();
  }

  fetch(request: Request): Promise<Response> {
    return fetchThrough(this, request);
  }

  async close(): Promise<void> {
    await this.#server?.stop();
    for (const { index } of this.#served.values()) await index.close();
  }

  async handleRequest(request: HttpRequest): Promise<HttpResult> {
    try {
      return jsonResult(await this.#answer(request));
    } catch (error) {
      if (error instanceof HttpError)
        return jsonResult({ detail: error.message }, error.status, error.headers);
      if (error instanceof QueryError) return jsonResult({ detail: error.message }, 422);
      this.#settings.log("error", "search_failed", { error });
      return jsonResult({ detail: "The search failed" }, 500);
    }
  }

  get #backend(): string {
    return this.#options.connectionString ? "pgvector" : "sqlite";
  }

  async #answer(request: HttpRequest): Promise<object> {
    const route = `${request.method} ${pathOf(request)}`;
    if (route === "GET /health") return this.#health();
    if (!this.#isAuthorised(headerOf(request, "authorization")))
      throw new HttpError(401, "Unauthorized", UNAUTHORISED.headers);
    if (route === "POST /search")
      return this.#search(parseBody(request, String(await readWithin(request, MAX_BODY_BYTES))));
    if (route === "POST /reload_index") return this.#reload(parseQuery(request.target).query);
    throw new HttpError(404, "The routes are POST /search, POST /reload_index and GET /health");
  }

  #health(): object {
    return {
      status: "healthy",
      backend: this.#backend,
      indexes: [...this.#served.keys()],
      ssl_enabled: isOn(this.#settings.env("SWML_SSL_ENABLED")),
      auth_required: true,
      connection_string: this.#options.connectionString ? "***" : null,
    };
  }

  async #search(body: Record<string, unknown>): Promise<object> {
    const { query, index_name: name, count, similarity_threshold: threshold, tags, language } = body;
    const served = this.#find(String(name ?? "default"));
    if (!served)
      throw new HttpError(404, `There is no such index. Choose from: ${[...this.#served.keys()].join(", ")}`);
    // The index checks the types.
    const options = {
      count: count ?? 3,
      similarityThreshold: threshold ?? 0,
      tags: tags ?? [],
    } as SearchOptions;
    const search = served.index.search(query as string, options);
    served.running.add(search);
    const results = await search.finally(() => served.running.delete(search));
    const analysis = {
      original_query: query,
      enhanced_query: query,
      detected_language: language ?? "en",
      pos_analysis: null,
    };
    return { results, query_analysis: analysis };
  }

  /** A lone index is the default one, whatever its name. */
  #find(name: string): Served | undefined {
    return name === "default" && this.#served.size === 1
      ? [...this.#served.values()][0]
      : this.#served.get(name);
  }

  async #reload({ index_name: name, index_path: source }: Readonly<Record<string, string>>): Promise<object> {
    if (!name || !source) throw new HttpError(422, "The query string needs index_name and index_path");
    if (!this.#options.connectionString && !this.#mayOpen(source)) {
      throw new HttpError(
        400,
        `index_path must be a ${EXTENSION} file under the folder of an index served from the start`,
      );
    }
    await this.#load(name, source).catch((error: unknown) => {
      throw new HttpError(400, messageOf(error));
    });
    return { status: "reloaded", index: name, backend: this.#backend };
  }

  /** A client may not make the server read files from anywhere it likes. */
  #mayOpen(file: string): boolean {
    const folders = Object.values(this.#options.indexes).map((served) => dirname(resolve(served)));
    const within = (folder: string): boolean =>
      resolve(file).startsWith(folder.endsWith(sep) ? folder : folder + sep);
    return file.endsWith(EXTENSION) && !file.split(/[/\\]/).includes("..") && folders.some(within);
  }

  /** The index that it replaces answers until this one is ready, and stays if this one is bad. */
  async #load(name: string, source: string): Promise<void> {
    const { connectionString } = this.#options;
    const location = connectionString ? { connectionString, collection: source } : source;
    const index = await SearchIndex.open(location, this.#options);
    const replaced = this.#served.get(name);
    this.#served.set(name, { index, running: new Set() });
    await Promise.allSettled(replaced?.running ?? []);
    await replaced?.index.close();
  }
}
