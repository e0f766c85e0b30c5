export type Query = Readonly<Record<string, string>>;

export const TOKEN_PARAMETER = "__token";

const ONLY_TOKEN = /^__token=[\w.-]*$/;

/** A request's query, apart from its token. Of a repeated name, the last value counts. */
export function parseQuery(target: string): { query: Query; token: string | undefined } {
  const mark = target.indexOf("?");
  if (mark < 0) return { query: {}, token: undefined };
  const search = target.slice(mark + 1);
  if (ONLY_TOKEN.test(search)) return { query: {}, token: search.slice(TOKEN_PARAMETER.length + 1) };
  const parameters = new URLSearchParams(search);
  const token = parameters.get(TOKEN_PARAMETER) ?? undefined;
  parameters.delete(TOKEN_PARAMETER);
  return { query: Object.fromEntries(parameters), token };
}

/** One spelling for a query, however a gateway reorders or re-encodes it on the way back. */
export function canonicalQuery(query: Query): string {
  const pair = (name: string): string => `${encodeURIComponent(name)}=${encodeURIComponent(query[name]!)}`;
  return Object.keys(query).sort().map(pair).join("&");
}
