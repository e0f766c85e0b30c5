import type { Expression, Output, Webhook } from "../../generated/calling/types.ts";
import { given } from "../support/given.ts";
import { rewriteData, rewriteText, rewriteUrl, withQuery } from "./rewrite.ts";
import { referencesIn, splitRoot } from "./template/reference.ts";

export interface WebhookOptions {
  /** Skips this webhook, for the next, unless one of these arguments is given. */
  requireArgs?: readonly string[];
  /** Sends every argument in the body, with its type kept. */
  inputArgsAsParams?: boolean;
  /** Sends the body as this one field of a form. */
  formParam?: string;
}

/** Repeats the lines of the output that use `${foreach.…}`, once for each item. */
export interface Repeat<List extends string = string> {
  /** The list, as in `${response.results}`. */
  array: List;
  limit?: number;
  /** The response when there are no items. */
  empty?: string;
  /** The platform cannot filter: ask the API to. */
  filter?: never;
}

export type WireForeach = NonNullable<Webhook["foreach"]>;

/** A webhook as the builder was told it. Its outputs and expressions are already rewritten. */
export interface WebhookDraft extends WebhookOptions {
  method: "GET" | "POST";
  url: string;
  headers?: Record<string, string>;
  body?: Record<string, unknown>;
  params?: Record<string, unknown>;
  errorKeys: string[];
  foreach?: Repeat | WireForeach;
  expressions: Expression[];
  /** Not yet rewritten, as its stage depends on `foreach`. */
  output?: Output;
}

const ITEMS_KEY = "foreach_items";

function listPath(list: string): string {
  const template = /^[$%]\{/.test(list) ? list : `\${${list}}`;
  const text = template.replace(/^.\{response\}$/, "${array}");
  return rewriteText(text, "webhook output").slice(2, -1);
}

function usesItem(line: string): boolean {
  return referencesIn(line).some(({ path }) => ["foreach", "this"].includes(splitRoot(path)[0]));
}

type Answering = Pick<Webhook, "foreach" | "expressions" | "output">;

function repeated({ array, limit, empty = "Nothing was found." }: Repeat, output: Output = {}): Answering {
  const lines = typeof output.response === "string" ? output.response.split("\n") : [];
  const first = lines.findIndex(usesItem);
  if (first < 0)
    throw new TypeError("foreach() needs an output whose response uses an item, as in ${foreach.title}.");
  const item = lines.splice(first, lines.findLastIndex(usesItem) + 1 - first).join("\n");
  const items = `\${${ITEMS_KEY}}`;
  lines.splice(first, 1, items + (lines[first] ?? ""));
  const append = rewriteText(`${item}\n`, "webhook foreach");
  const saying = (response: string): Output => rewriteData({ ...output, response }, "webhook output");
  return {
    foreach: given({ input_key: listPath(array), output_key: ITEMS_KEY, append, max: limit }),
    expressions: [{ string: items, pattern: "^\\s*$", output: saying(empty) }],
    output: saying(lines.join("\n")),
  };
}

function answering({ foreach, output }: WebhookDraft): Answering {
  if (foreach && "array" in foreach) return repeated(foreach, output);
  return {
    foreach: foreach && {
      ...foreach,
      input_key: listPath(foreach.input_key),
      append: rewriteText(foreach.append, "webhook foreach"),
    },
    output: output && rewriteData(output, "webhook output"),
  };
}

export function renderWebhook(draft: WebhookDraft, sharedErrorKeys: readonly string[]): Webhook {
  const paramsAreBody = draft.method === "POST" && !draft.body;
  const body = paramsAreBody ? draft.params : draft.body;
  const { foreach, expressions: whenEmpty = [], output } = answering(draft);
  const expressions = [...draft.expressions, ...whenEmpty];
  return given<Webhook>({
    method: draft.method,
    url: rewriteUrl(withQuery(draft.url, paramsAreBody ? {} : (draft.params ?? {}))),
    headers: draft.headers && { ...draft.headers },
    params: body && rewriteData(body, "webhook request"),
    input_args_as_params: draft.inputArgsAsParams,
    form_param: draft.formParam,
    require_args: draft.requireArgs && [...draft.requireArgs],
    // The platform adds http_code to a reply only when its status is not 2xx.
    error_keys: [...new Set([...draft.errorKeys, ...sharedErrorKeys, "http_code"])],
    foreach,
    expressions: expressions.length > 0 ? expressions : undefined,
    output,
  });
}
