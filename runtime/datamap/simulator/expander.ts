import { messageOf } from "../../support/errors.ts";
import { findTemplates, replaceTemplates } from "../../templates/scan.ts";
import { hasPrefix, parseReference } from "../template/reference.ts";
import { describeBlank, whyBlank, type Surroundings } from "../template/stages.ts";
import { callFunction, type Facilities } from "./functions.ts";
import type { Trace } from "./trace.ts";
import { percentEncode, printJson, valueAt } from "./values.ts";

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

const asWritten = (text: string): string => text;
const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

export interface Scope extends Surroundings {
  data: Record<string, unknown>;
}

/** Expands templates as the platform does, and notes in the trace those that give nothing. */
export class Expander {
  readonly #facilities: Facilities;
  readonly #trace: Trace;

  constructor(facilities: Facilities, trace: Trace) {
    this.#facilities = facilities;
    this.#trace = trace;
  }

  text(template: string, scope: Scope, escape = asWritten): string {
    let result = "";
    let position = 0;
    for (const { start, end, body } of findTemplates(template, "$%@")) {
      const text = template.slice(start, end);
      const value = text.startsWith("@")
        ? escape(this.#call(text, body, scope))
        : this.#reference(text, body, scope, escape);
      result += escape(template.slice(position, start)) + value;
      position = end;
    }
    return result + escape(template.slice(position));
  }

  /** The platform expands JSON as text, so an object that is inserted into a string breaks it. */
  json(value: unknown, scope: Scope): string {
    return JSON.stringify(value).replace(
      JSON_STRING,
      (literal) => `"${this.text(JSON.parse(literal), scope, escapeJson)}"`,
    );
  }

  #call(text: string, body: string, scope: Scope): string {
    try {
      return callFunction(this.text(body, scope), this.#facilities);
    } catch (error) {
      this.#trace.blank(scope.stage, text, `${text} expands to nothing: ${messageOf(error)}.`);
      return "";
    }
  }

  #reference(text: string, body: string, scope: Scope, escape = asWritten, nested = false): string {
    const reference = parseReference(body);
    const path = nested
      ? reference.path
      : replaceTemplates(reference.path, ({ start, end, body: inner }) =>
          this.#reference(reference.path.slice(start, end), inner, scope, asWritten, true),
        );
    const value = valueAt(scope.data, path);
    if (value === undefined) {
      const blank = whyBlank(reference.path, scope) ?? { reason: `there is no value at ${path}` };
      this.#trace.blank(scope.stage, text, describeBlank(text, reference, blank).message);
      return "";
    }
    let result = typeof value === "string" ? value : printJson(value);
    if (result && hasPrefix(reference, "fmt_ph")) result = this.#facilities.formatPhone(result, "national");
    if (hasPrefix(reference, "lc")) result = result.replace(/[A-Z]+/g, (upper) => upper.toLowerCase());
    if (hasPrefix(reference, "enc")) result = percentEncode(result);
    return typeof value === "string" ? escape(result) : result;
  }
}
