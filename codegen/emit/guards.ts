import { StructureKind } from "ts-morph";
import { quote } from "../../runtime/model/describe.ts";
import { members, resolve } from "../../runtime/model/navigate.ts";
import type { ArrayShape, Model, NumberShape, Shape, StringShape } from "../../schema/model.ts";
import { keyedCheck, keyedVariants, MOST_VARIANTS, objectCheck } from "./object-check.ts";
import { importTypes, printStatements, type Statement } from "./source-file.ts";

const HELPERS: Record<string, string> = {
  isObject: `function isObject(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value !== null && !Array.isArray(value);
  }`,
  hasRepeats: `function hasRepeats(items: unknown[]): boolean {
    const sorted = (_key: string, item: unknown): unknown =>
      isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
    return new Set(items.map((item) => JSON.stringify(item, sorted))).size < items.length;
  }`,
};

function bounds(subject: string, limits: Record<string, number | undefined>): string[] {
  return Object.entries(limits).flatMap(([operator, limit]) =>
    limit === undefined ? [] : `${subject} ${operator} ${limit}`,
  );
}

function numberTest(shape: NumberShape, subject: string): string {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = shape;
  return [
    `typeof ${subject} === "number"`,
    `Number.${shape.integer ? "isInteger" : "isFinite"}(${subject})`,
    ...bounds(subject, { ">=": minimum, "<=": maximum, ">": exclusiveMinimum, "<": exclusiveMaximum }),
    ...(multipleOf === undefined ? [] : [`Number.isInteger(${subject} / ${multipleOf})`]),
  ].join(" && ");
}

/** Turns shapes into plain functions and expressions, with no interpreter left at run time. */
class GuardWriter {
  readonly patterns = new Map<string, string>();
  /** By name. */
  readonly functions = new Map<string, string>();
  readonly #namesByBody = new Map<string, string>();
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
  }

  readonly test = (shape: Shape, subject: string): string => {
    switch (shape.kind) {
      case "any":
        return "true";
      case "boolean":
        return `typeof ${subject} === "boolean"`;
      case "number":
        return numberTest(shape, subject);
      case "string":
        return this.#stringTest(shape, subject);
      case "enum":
        return shape.values.map((value) => `${subject} === ${quote(value)}`).join(" || ");
      case "ref":
        return this.#referenceTest(shape.name, subject);
      case "array":
      case "object":
        return `${this.#functionFor(this.#body(shape))}(${subject})`;
      case "union":
        if (!shape.exclusive) return this.#unionTest(shape.variants, subject);
        return `[${shape.variants.map((each) => this.test(each, subject)).join(", ")}].filter(Boolean).length === 1`;
    }
  };

  #stringTest({ patterns = [], minLength, maxLength }: StringShape, subject: string): string {
    const matches = patterns.map((pattern) => {
      if (!this.patterns.has(pattern)) this.patterns.set(pattern, `PATTERN_${this.patterns.size}`);
      return `${this.patterns.get(pattern)}.test(${subject})`;
    });
    // JSON Schema counts characters, not UTF-16 units, which matters beyond "not empty".
    const length =
      minLength === 1 && maxLength === undefined ? `${subject}.length` : `Array.from(${subject}).length`;
    return [
      `typeof ${subject} === "string"`,
      ...bounds(length, { ">=": minLength, "<=": maxLength }),
      ...matches,
    ].join(" && ");
  }

  #referenceTest(name: string, subject: string): string {
    const shape = this.#model.definitions[name]!;
    if (!["array", "object", "union"].includes(shape.kind)) return this.test(shape, subject);
    const functionName = `check${name}`;
    if (!this.functions.has(functionName)) {
      // Reserved first, since the definition may lead back to itself.
      this.functions.set(functionName, "");
      this.functions.set(functionName, this.#body(shape));
    }
    return `${functionName}(${subject})`;
  }

  #flatten(variants: Shape[]): Shape[] {
    return variants.flatMap((variant) => {
      const target = resolve(this.#model, variant);
      return target.kind === "union" && !target.exclusive ? this.#flatten(target.variants) : [variant];
    });
  }

  /** The bodies that together check a union's objects, and the variants that are left. */
  #split(variants: Shape[]): { bodies: string[]; others: Shape[] } {
    const flat = this.#flatten(variants);
    const objects = flat.map((each) => resolve(this.#model, each)).filter((each) => each.kind === "object");
    if (objects.length < 2) return { bodies: [], others: flat };
    const keyed = keyedVariants(objects);
    const bodies = keyed.length > 0 ? [keyedCheck(keyed, this.test)] : [];
    const rest = objects.filter((object) => !keyed.includes(object));
    while (rest.length > 0) bodies.push(objectCheck(rest.splice(0, MOST_VARIANTS), this.test));
    return { bodies, others: flat.filter((each) => resolve(this.#model, each).kind !== "object") };
  }

  #unionTest(variants: Shape[], subject: string): string {
    // A named union keeps its own function; flattening it here would never end for one that holds itself.
    const isNamed = (each: Shape): boolean =>
      each.kind === "ref" && resolve(this.#model, each).kind === "union";
    const objectSources = variants.filter((each) =>
      this.#flatten([each]).some((part) => resolve(this.#model, part).kind === "object"),
    );
    const { bodies, others } =
      objectSources.length === 1 && objectSources.every(isNamed)
        ? { bodies: [], others: variants }
        : this.#split(variants);
    const tests = [
      ...bodies.map((body) => `${this.#functionFor(body)}(${subject})`),
      ...others.map((each) => this.test(each, subject)),
    ];
    return tests.join(" || ") || "false";
  }

  #arrayBody({ items, minItems, maxItems, uniqueItems }: ArrayShape): string {
    const refusals = [
      "!Array.isArray(value)",
      ...bounds("value.length", { "<": minItems, ">": maxItems }),
      ...(uniqueItems ? ["hasRepeats(value)"] : []),
    ];
    const test = this.test(items, "item");
    const loop = `for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      if (!(${test})) return false;
    }`;
    return `if (${refusals.join(" || ")}) return false; ${test === "true" ? "" : loop} return true;`;
  }

  #body(shape: Shape): string {
    if (shape.kind === "object") return objectCheck([shape], this.test);
    if (shape.kind === "array") return this.#arrayBody(shape);
    return `return ${this.test(shape, "value")};`;
  }

  #functionFor(body: string): string {
    let name = this.#namesByBody.get(body);
    if (name === undefined) {
      name = `check_${this.#namesByBody.size}`;
      this.#namesByBody.set(body, name);
      this.functions.set(name, body);
    }
    return name;
  }
}

export function emitGuards(model: Model): string {
  const writer = new GuardWriter(model);
  const sent = Object.values(model.roots).filter((root) => root.direction === "send");
  const guards = sent.map(({ definition }): Statement => ({
    kind: StructureKind.Function,
    docs: [`Whether the schema, with its overlay, accepts \`value\` as a {@link ${definition}}.`],
    isExported: true,
    name: `is${definition}`,
    parameters: [{ name: "value", type: "unknown" }],
    returnType: `value is ${definition}`,
    statements: `try { return ${writer.test({ kind: "ref", name: definition }, "value")}; } catch (error) { return refuseTooDeep(error); }`,
  }));
  const document = model.roots.document.definition;
  const checks = Array.from(
    writer.functions,
    ([name, body]) => `function ${name}(value: unknown): boolean { ${body} }`,
  );
  const cases = Object.keys(model.definitions)
    .filter((name) => writer.functions.has(`check${name}`))
    .map((name) => `case ${quote(name)}: return check${name};`);
  const code = checks.join("\n\n");
  return printStatements([
    importTypes(sent.map((root) => root.definition)),
    ...guards,
    `
    export const ${model.dialect}VerbNames: readonly string[] = ${quote(members(model, "step").map(({ name }) => name))};

    let needsAdvice = false;

    /** Whether a document is valid and has no deprecated key, nor an unknown one in an open object. */
    export function isClean${document}(value: unknown): boolean {
      needsAdvice = false;
      return is${document}(value) && !needsAdvice;
    }

    /** The same for a part of a document, which must be within the depth limit, given its definition's name. */
    export function isClean${document}Part(definition: string, value: unknown): boolean {
      needsAdvice = false;
      return checkFor(definition)?.(value) === true && !needsAdvice;
    }

    function checkFor(definition: string): ((value: unknown) => boolean) | undefined {
      switch (definition) { ${cases.join("\n")} default: return undefined; }
    }

    /** A value that holds itself, or nests beyond the stack, is no document. */
    function refuseTooDeep(error: unknown): false {
      if (error instanceof RangeError || (error instanceof Error && error.name === "InternalError")) return false;
      throw error;
    }

    ${Array.from(writer.patterns, ([pattern, name]) => `const ${name} = ${new RegExp(pattern, "u")};`).join("\n")}

    ${Object.entries(HELPERS)
      .filter(([name]) => code.includes(`${name}(`))
      .map(([, helper]) => helper)
      .join("\n\n")}

    ${code}`,
  ]);
}
