import type { Dialect } from "../../schema/model.ts";
import { parseSource, type Source } from "../source/parse.ts";
import { own } from "../support/objects.ts";
import { asTyped } from "../validate/as-typed.ts";
import { canonicalise } from "../validate/canonical.ts";
import { detectDialect } from "../validate/dialect.ts";
import { isError, type Finding } from "../validate/finding.ts";
import { brokenLimit } from "../validate/survey.ts";
import { outlineOf } from "../validate/outline.ts";
import { schemaFindings } from "../validate/schema/explain.ts";
import { findingsOf } from "../validate/validate.ts";
import { flowOf, type Flow, type FlowSection, type FlowStep } from "./flow.ts";
import { Fault, type StepPlace } from "./result.ts";

export interface ScriptOptions {
  dialect?: Dialect;
  /** The file that the text came from. */
  file?: string;
  /** What to call a script other than the first. */
  name?: string;
}

export interface Destination {
  script: Script;
  section: FlowSection;
}

/** The platform's codes for the validator's rules, within a step. */
const STEP_CODES: Record<string, string> = {
  "schema/unknown-verb": "method_undefined",
  "schema/missing-key": "method_parameter_missing",
  "schema/unknown-key": "method_parameter_undefined",
  "schema/misplaced-key": "method_parameter_undefined",
  "schema/conflicting-keys": "method_parameter_conflict",
};

function documentCode({ rule, pointer }: Finding): string {
  if (rule === "limit/depth") return "nested_too_deep";
  if (rule === "syntax/duplicate-key") return "element_duplicated";
  if (!rule.startsWith("schema/")) return "parse_error";
  if (pointer === "/version") return "version_invalid";
  if (rule === "schema/missing-key") return pointer === "" ? "sections_missing" : "main_section_missing";
  return rule === "schema/wrong-type" ? "element_wrong_type" : "element_undefined";
}

function messagingCode({ rule }: Finding): string {
  if (!rule.startsWith("schema/")) return "json_or_yaml_required";
  return rule === "schema/unknown-verb" ? "swml_unsupported_method" : "swml_invalid_document";
}

function dialectOf(value: unknown): Dialect {
  return detectDialect(outlineOf(value), (dialect) => schemaFindings(value, dialect).filter(isError).length);
}

/** A name that resembles none in the schema may be newer than our copy of it. */
function mayBeNew({ rule, suggestion }: Finding): boolean {
  return rule.startsWith("schema/unknown-") && suggestion === undefined;
}

/** A document made ready to run or draw. Nothing changes it afterwards. */
export class Script {
  readonly flow: Flow;
  /** Why it cannot be read at all, or cannot start. */
  readonly fault: Fault | undefined;
  readonly #source: Source | undefined;
  readonly #name: string | undefined;
  /** Schema errors, by the pointer of the step that holds them. */
  readonly #errors = new Map<string, Finding[]>();

  /** `document` is JSON or YAML text, or a parsed value. */
  constructor(document: unknown, options: ScriptOptions = {}) {
    this.#name = options.name;
    this.#source = typeof document === "string" ? parseSource(document, options.file) : undefined;
    let value = this.#source ? this.#source.value : document;
    const unreadable = this.#source?.findings[0];
    const isUsable = !unreadable && !brokenLimit(value);
    const dialect = options.dialect ?? (isUsable ? dialectOf(value) : "calling");
    let findings = unreadable ? [] : findingsOf(value, { dialect }, []);
    if (findings.some(({ fix }) => fix)) {
      value = canonicalise(value, { dialect });
      findings = findingsOf(value, { dialect }, []);
    }
    this.flow = flowOf(isUsable ? value : undefined, dialect);
    this.#fileErrors(findings.filter(isError));
    const fatal = unreadable ?? this.#errors.get("")?.find((finding) => !mayBeNew(finding));
    this.fault = fatal ? this.#faultOf(fatal, documentCode(fatal), unreadable) : this.#emptySectionFault();
  }

  get steps(): FlowStep[] {
    return [...this.flow.sections.values()].flatMap((section) => section.steps);
  }

  get verbs(): string[] {
    return this.steps.map(({ verb }) => verb);
  }

  placeOf(pointer: string, atKey?: boolean): StepPlace {
    return { pointer, ...this.#source?.locate(pointer, atKey), ...(this.#name && { document: this.#name }) };
  }

  entry(): Destination {
    const section = this.flow.sections.get("main");
    if (section && !this.fault) return { script: this, section };
    throw (
      this.fault ??
      new Fault("relay_script_main_section_missing", 'There is no "main" section.', this.placeOf(""))
    );
  }

  /** Throws if the step at `pointer` breaks the schema; else returns what is doubtful about it. */
  doubtsAbout(pointer: string, verb: string): string[] {
    return (this.#errors.get(pointer) ?? []).map((finding) => {
      if (mayBeNew(finding)) return finding.message;
      const code = verb
        ? (own(STEP_CODES, finding.rule) ?? "method_parameter_invalid_value")
        : "method_missing_name";
      throw this.#faultOf(finding, code);
    });
  }

  #fileErrors(errors: Finding[]): void {
    if (errors.length === 0) return;
    const steps = new Set(this.steps.map(({ pointer }) => pointer));
    for (const error of errors) {
      let { pointer } = error;
      while (pointer && !steps.has(pointer)) pointer = pointer.slice(0, pointer.lastIndexOf("/"));
      if (!this.#errors.has(pointer)) this.#errors.set(pointer, []);
      this.#errors.get(pointer)?.push(error);
    }
  }

  #faultOf(finding: Finding, code: string, position?: { line: number; column: number }): Fault {
    const place = {
      ...this.placeOf(finding.pointer, finding.atKey),
      ...(position && { line: position.line, column: position.column }),
    };
    return new Fault(
      this.flow.dialect === "calling" ? `relay_script_${code}` : messagingCode(finding),
      (this.#source ? asTyped(this.#source, finding) : finding).message,
      place,
    );
  }

  #emptySectionFault(): Fault | undefined {
    const empty = [...this.flow.sections.values()].find(({ first }) => !first);
    if (!empty || this.flow.dialect !== "calling") return undefined;
    return new Fault(
      "relay_script_section_code_missing",
      `Section "${empty.name}" has no steps.`,
      this.placeOf(empty.pointer),
    );
  }
}
