import { isObject } from "../support/objects.ts";
import { findTemplates, replaceTemplates } from "../templates/scan.ts";
import { encoded, parseReference, printReference, referencesIn, splitRoot } from "./template/reference.ts";
import {
  argumentOf,
  callPathOf,
  seesReply,
  spellCallPath,
  spellReplyPath,
  type Stage,
} from "./template/stages.ts";

/** In the builder a name means the same everywhere; on the wire, each stage spells it differently. */
function rewritePath(path: string, stage: Stage): string {
  const callPath = callPathOf(path === "meta_data.call_id" ? "call_id" : path);
  if (callPath !== undefined) return spellCallPath(callPath, stage);
  const [root, rest] = splitRoot(path);
  if (root === "foreach" && stage === "webhook foreach") return `this${rest}`;
  if (root !== "response" || !seesReply(stage)) return path;
  if (rest === "")
    throw new TypeError("${response} names the whole reply. Name one field, as in ${response.title}.");
  return spellReplyPath(rest);
}

export function rewriteText(text: string, stage: Stage): string {
  return replaceTemplates(text, ({ start, body }) => {
    const { prefixes, path } = parseReference(body.replace("enc:url:", "enc:"));
    return printReference(
      { prefixes, path: rewritePath(rewriteText(path, stage), stage) },
      text.charAt(start),
    );
  });
}

function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === "string") return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [map(key), mapStrings(field, map)]));
}

/** A copy of JSON data with every template rewritten, those in keys too. */
export function rewriteData<Data>(data: Data, stage: Stage): Data {
  // Through JSON, so that dates and the like take the form that they are sent in.
  return mapStrings(JSON.parse(JSON.stringify(data)), (text) => rewriteText(text, stage)) as Data;
}

function hasArgument(text: string): boolean {
  return referencesIn(text).some(({ path, nested }) => !nested && argumentOf(path) !== undefined);
}

/** Arguments are encoded anywhere in a URL, and other values in its query: elsewhere they may be its base. */
export function rewriteUrl(url: string): string {
  const text = rewriteText(url, "webhook request");
  if (findTemplates(text, "@").some(({ body }) => hasArgument(body))) {
    throw new TypeError(
      `An argument inside @{…} cannot be encoded for the URL. Send it with body() instead.`,
    );
  }
  const query = text.indexOf("?");
  return replaceTemplates(
    text,
    ({ start, end, body }) => {
      const sigil = text.charAt(start);
      const reference = parseReference(body);
      const isArgument = splitRoot(reference.path)[0] === "args";
      if (isArgument && start === 0) {
        throw new TypeError(
          "An argument cannot be a webhook's whole URL. Look it up instead, as in ${meta_data.urls.${args.name}}.",
        );
      }
      const needsEncoding = sigil !== "@" && (isArgument || (query >= 0 && start > query));
      return needsEncoding ? printReference(encoded(reference), sigil) : text.slice(start, end);
    },
    "$%@",
  );
}

function encodeAroundTemplates(text: string): string {
  let result = "";
  let position = 0;
  for (const { start, end } of findTemplates(text, "$%@")) {
    result += encodeURIComponent(text.slice(position, start)) + text.slice(start, end);
    position = end;
  }
  return result + encodeURIComponent(text.slice(position));
}

/** Adds to a URL's query. A list repeats its name. */
export function withQuery(url: string, query: Readonly<Record<string, unknown>>): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => {
      if (typeof value === "object")
        throw new TypeError(`The query parameter "${name}" is an object. Use body() on a POST.`);
      return `${encodeAroundTemplates(name)}=${encodeAroundTemplates(String(value))}`;
    }),
  );
  if (pairs.length === 0) return url;
  const base = url.replace(/#.*/s, "");
  return base + (/[?&]$/.test(base) ? "" : base.includes("?") ? "&" : "?") + pairs.join("&");
}
