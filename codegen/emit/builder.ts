import { quote } from "../../runtime/model/describe.ts";
import { objectsAt, resolve } from "../../runtime/model/navigate.ts";
import type { Model } from "../../schema/model.ts";
import { pascalCase, propertyName } from "../identifiers.ts";
import { importTypes, printStatements } from "./source-file.ts";

/** Names that no verb or action may take. */
export const BUILDER_METHODS = [
  "constructor",
  "addStep",
  "pushAction",
  "steps",
  "section",
  "build",
  "toJSON",
];

/** The document's keys that have one possible value, such as its version. */
function constants(model: Model): string[] {
  const fields = objectsAt(model, "document").flatMap((object) => Object.entries(object.fields));
  return fields.flatMap(([key, field]) => {
    const shape = resolve(model, field.shape);
    return shape.kind === "enum" && shape.values.length === 1
      ? `${propertyName(key)}: ${quote(shape.values[0])},`
      : [];
  });
}

export function emitBuilder(model: Model): string {
  const dialect = pascalCase(model.dialect);
  const [document, step] = [model.roots.document.definition, model.roots.step.definition];
  const [section, builder] = [`${dialect}SectionBuilder`, `${dialect}Builder`];
  return printStatements([
    importTypes([document, step]),
    `import { ${dialect}VerbMethods } from "./verbs.js";

    /** Adds steps to one section. */
    export class ${section} extends ${dialect}VerbMethods {
      readonly #steps: ${step}[];

      constructor(steps: ${step}[]) {
        super();
        this.#steps = steps;
      }

      protected addStep(step: ${step}): this {
        this.#steps.push(step);
        return this;
      }

      /** Adds steps that were built elsewhere. */
      steps(steps: readonly ${step}[]): this {
        for (const step of steps) this.addStep(step);
        return this;
      }
    }

    /** Builds a ${model.dialect} document. Its verb methods add to the \`main\` section. */
    export class ${builder} extends ${section} {
      readonly #sections = new Map<string, ${step}[]>();

      constructor() {
        const main: ${step}[] = [];
        super(main);
        this.#sections.set("main", main);
      }

      /** Adds steps to the section \`name\`, which is created if need be. */
      section(name: string, fill: readonly ${step}[] | ((section: ${section}) => unknown)): this {
        const steps = this.#sections.get(name) ?? [];
        this.#sections.set(name, steps);
        const section = new ${section}(steps);
        if (typeof fill === "function") fill(section);
        else section.steps(fill);
        return this;
      }

      /** The document so far. Steps added later do not appear in it. */
      build(): ${document} {
        const sections = Array.from(this.#sections, ([name, steps]) => [name, [...steps]] as const);
        return { ${constants(model).join(" ")} sections: { main: [], ...Object.fromEntries(sections) } };
      }

      toJSON(): ${document} {
        return this.build();
      }
    }

    /** Starts a ${model.dialect} document. */
    export function ${model.dialect === "calling" ? "swml" : model.dialect}(): ${builder} {
      return new ${builder}();
    }`,
  ]);
}
