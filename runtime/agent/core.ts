import type { DocumentRequest, SwaigRequest } from "../../generated/calling/types.ts";
import { HttpError, plainHeaders } from "../serve/http.ts";
import { formatBase, requestBase, urlCredentials } from "../serve/public-url.ts";
import { canonicalQuery, TOKEN_PARAMETER } from "../serve/query.ts";
import type { Query } from "../serve/query.ts";
import { Router } from "../serve/router.ts";
import type { Visit } from "../serve/router.ts";
import type { BaseUrl, Settings } from "../serve/settings.ts";
import { Tokens } from "../serve/tokens.ts";
import type { Grant, TokenFault } from "../serve/tokens.ts";
import { defuseBody, defuseFields } from "./defuse.ts";
import type { Draft } from "./draft.ts";
import { settleSkills } from "./skills.ts";
import { fill } from "./template.ts";

/** A document request; or, when the callback runs again during the call, that callback's payload. */
export type DynamicBody = Partial<DocumentRequest> & Partial<SwaigRequest> & Record<string, unknown>;

export type DynamicConfigCallback<View> = (
  query: Record<string, string>,
  body: DynamicBody,
  headers: Record<string, string>,
  agent: View,
) => unknown;

/** What a service's endpoints work with, and its views share. */
export class Core {
  readonly settings: Settings;
  readonly router: Router;
  readonly draft: Draft;
  configure: DynamicConfigCallback<Draft> | undefined;
  readonly #tokens: Tokens;
  readonly #credentials: string;

  constructor(settings: Settings, draft: Draft) {
    this.settings = settings;
    this.draft = draft;
    this.router = new Router(settings, () => this.isReady());
    this.#tokens = new Tokens(settings);
    this.#credentials = urlCredentials(settings.user, settings.password);
  }

  async isReady(): Promise<boolean> {
    try {
      await settleSkills(this.draft);
      this.draft.compile();
      return true;
    } catch (error) {
      this.settings.log("error", "not_ready", { error });
      return false;
    }
  }

  /** The configuration for one request: the shared one, or the view that the dynamic callback made of it. */
  async draftFor({ query, body, text, request }: Visit): Promise<Draft> {
    if (this.draft.config.pendingSkills.length > 0) await settleSkills(this.draft);
    if (!this.configure) return this.draft;
    const view = this.draft.fork();
    await this.configure(
      defuseFields(query),
      defuseBody(body, text),
      defuseFields(plainHeaders(request)),
      view,
    );
    if (view.config.pendingSkills.length > 0) await settleSkills(view);
    return view;
  }

  baseOf({ request }: Visit): BaseUrl {
    return requestBase(this.settings, request, true);
  }

  /** The public URL of the route, with its credentials. */
  routeUrl(base: BaseUrl): string {
    return formatBase(base, this.#credentials) + this.settings.route;
  }

  /** The query of a callback URL. A dynamic callback will want the `original` query again. */
  signedQuery(draft: Draft, { scope, id }: Omit<Grant, "query">, original: Query): string {
    const query = canonicalQuery(
      this.configure ? { ...original, ...draft.config.query } : draft.config.query,
    );
    const token = this.#tokens.issue({ scope, id, query }, draft.compile().tokenSeconds);
    return `${query}${query && "&"}${TOKEN_PARAMETER}=${token}`;
  }

  render(draft: Draft, base: BaseUrl, callId: string, original: Query = {}): Buffer {
    const { template, document } = draft.compile();
    if (document.sections.main.length === 0) throw new HttpError(404, "This service has no verbs to serve");
    return fill(
      template,
      this.routeUrl(base),
      this.signedQuery(draft, { scope: "call", id: callId }, original),
    );
  }

  tokenFault({ token, query }: Visit, scope: Grant["scope"], id: unknown): TokenFault | undefined {
    if (typeof id !== "string" || id === "") return "not for this call, route and query";
    return this.#tokens.faultOf(token, { scope, id, query: canonicalQuery(query) });
  }
}
