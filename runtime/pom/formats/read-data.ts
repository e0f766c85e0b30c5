import { parseSource } from "../../source/parse.ts";
import { isObject, own } from "../../support/objects.ts";
import { childPointer } from "../../support/pointer.ts";
import { nearest } from "../../support/spelling.ts";
import { tidySection, type Pom, type PomSection } from "../pom.ts";
import { checkDepth } from "./limits.ts";

const KINDS: Record<keyof PomSection, "string" | "boolean" | "list"> = {
  title: "string",
  body: "string",
  bullets: "list",
  subsections: "list",
  numbered: "boolean",
  numberedBullets: "boolean",
};

const EXPECTED = { string: "text; put it in quotes", boolean: "true or false", list: "a list" };

/** Reads a POM written as JSON or YAML. */
export function parseData(text: string, file?: string): Pom {
  const source = parseSource(text, file);
  const [finding] = source.findings;
  if (finding) throw new Error(`${finding.message} (line ${finding.line})`);

  function fail(pointer: string, message: string, atKey = false): never {
    throw new Error(`${message} (line ${source.locate(pointer, atKey).line})`);
  }

  function checkField(key: string, value: unknown, pointer: string): void {
    const kind = own(KINDS, key);
    if (!kind) {
      const meant = nearest(key, Object.keys(KINDS));
      const advice = meant ? `Did you mean "${meant}"?` : `It takes ${Object.keys(KINDS).join(", ")}.`;
      fail(childPointer(pointer, key), `A section has no "${key}". ${advice}`, true);
    }
    if (value !== null && (Array.isArray(value) ? "list" : typeof value) !== kind) {
      fail(`${pointer}/${key}`, `"${key}" must be ${EXPECTED[kind]}.`);
    }
  }

  function sectionsOf(list: readonly unknown[], listPointer: string, depth: number): Pom {
    checkDepth(depth);
    return list.map((value, index) => {
      const pointer = `${listPointer}/${index}`;
      if (!isObject(value))
        fail(pointer, 'A section is an object, such as { "title": "Role", "body": "…" }.');
      for (const key in value) checkField(key, value[key], pointer);
      const section: PomSection = value;
      const odd = section.bullets?.findIndex((bullet) => typeof bullet !== "string") ?? -1;
      if (odd >= 0) fail(`${pointer}/bullets/${odd}`, `A bullet must be ${EXPECTED.string}.`);
      return {
        ...section,
        numbered: section.numbered ?? undefined,
        subsections: section.subsections?.length
          ? sectionsOf(section.subsections, `${pointer}/subsections`, depth + 1)
          : [],
      };
    });
  }

  if (!Array.isArray(source.value)) fail("", "A POM is a list of sections.");
  return sectionsOf(source.value, "", 1).map(tidySection);
}
