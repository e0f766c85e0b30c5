/** Readers for the values that flags take. */
import { messageOf } from "../../support/errors.ts";
import { isObject } from "../../support/objects.ts";
import { UsageError } from "../command.ts";

/** `undefined` if the text is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function jsonValue(flag: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`Invalid JSON in ${flag}: ${messageOf(error)}. It was given: ${text}`);
  }
}

export function jsonObject(flag: string, text = "{}"): Record<string, unknown> {
  const value = jsonValue(flag, text);
  if (!isObject(value))
    throw new UsageError(`${flag} takes a JSON object, like '{"key":"value"}'; not ${text}`);
  return value;
}

export function pairs(flag: string, texts: readonly string[] = []): [string, string][] {
  return texts.map((text) => {
    const equals = text.indexOf("=");
    if (equals < 1) throw new UsageError(`${flag} takes KEY=VALUE; not "${text}".`);
    return [text.slice(0, equals), text.slice(equals + 1)];
  });
}

export function httpUrl(flag: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A raw / or # in a password would make part of it the host.
  const isCutShort =
    url && (url.username !== "" || url.port !== "") && /^[^?]*@/.test(url.pathname + url.hash);
  if ((url?.protocol === "http:" || url?.protocol === "https:") && !isCutShort) return url;
  // The text may hold a password, so it is not repeated.
  throw new UsageError(
    `${flag} takes an http:// or https:// URL, with any @ / # in a password percent-encoded.`,
  );
}

/** What untyped text most likely means. `+1555…`, `007` and ids too long for a number stay text. */
export function guessValue(text: string): unknown {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^(?:null|nil)$/i.test(text)) return null;
  const isNumber =
    /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) && Number.isSafeInteger(Math.trunc(Number(text)));
  return isNumber ? Number(text) : text;
}
