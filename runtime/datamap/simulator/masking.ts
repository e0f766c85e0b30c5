import { isObject, mapValues } from "../../support/objects.ts";
import { percentEncode } from "./values.ts";

const MASK = "***";
const SECRET_NAME =
  /auth(?!or(?!iz))|key(?!word)|token|secret|passw|pwd|credential|cookie|signature|^sig$|appid/i;
const PUBLIC_HEADER = /^(?:accept(?:-\w+)?|content-type|user-agent)$/i;
/** Shorter secrets are masked only where they are sent, or they would blot out ordinary words. */
const MIN_RECOGNISABLE_LENGTH = 6;

/** Hides credentials by the name that they are sent under, and from then on wherever they recur. */
export class Masker {
  readonly #secrets = new Set<string>();

  hide(secret: string): string {
    // The last word is the token of "Bearer token", which an API may quote alone.
    for (const form of [secret, secret.slice(secret.lastIndexOf(" ") + 1)]) {
      if (form.length >= MIN_RECOGNISABLE_LENGTH) this.#secrets.add(form).add(percentEncode(form));
    }
    return MASK;
  }

  headers(headers: Record<string, string>): Record<string, string> {
    return mapValues(headers, (value, name) => (PUBLIC_HEADER.test(name) ? value : this.hide(value)));
  }

  url(url: string): string {
    return url.replace(/([?&])([^=&#]*)=([^&#]+)/g, (pair, separator: string, name: string, value: string) =>
      SECRET_NAME.test(name) ? `${separator}${name}=${this.hide(value)}` : pair,
    );
  }

  fields(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.fields(item));
    if (!isObject(value)) return value;
    return mapValues(value, (field, name) =>
      SECRET_NAME.test(name) && typeof field === "string" ? this.hide(field) : this.fields(field),
    );
  }

  /** As `fields`, for JSON text that may be broken. */
  jsonText(text: string): string {
    return text.replace(/"([^"]*)":"((?:[^"\\]|\\.)+)"/g, (pair, name: string, value: string) =>
      SECRET_NAME.test(name) ? `"${name}":"${this.hide(value)}"` : pair,
    );
  }

  /** A copy of JSON data without any secret seen so far. */
  scrub<Value>(value: Value): Value {
    if (this.#secrets.size === 0) return value;
    const alternatives = [...this.#secrets]
      .sort((a, b) => b.length - a.length)
      .map((secret) => secret.replace(/[^\w]/g, "\\$&"));
    const anySecret = new RegExp(alternatives.join("|"), "g");
    return JSON.parse(JSON.stringify(value), (key, field: unknown) =>
      typeof field === "string" && key !== "kind" && key !== "stage" ? field.replace(anySecret, MASK) : field,
    );
  }
}
