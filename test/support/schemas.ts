import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { ROOT } from "./commands.ts";
import type { Holder } from "./mutations.ts";
import { corpus, readShared, SHARED } from "./shared.ts";

export function compileSchema(schema: object): (value: unknown) => boolean {
  return new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false } }).compile(schema);
}

export function emittedSchema(dialect: string): Holder {
  return JSON.parse(readFileSync(join(ROOT, `generated/${dialect}/schema.json`), "utf8"));
}

export function upstreamSchema(name: string): Holder {
  return JSON.parse(readShared(`upstream/${name}.json`));
}

/** Oldest first, as names for `upstreamSchema`. */
export function history(): string[] {
  return readdirSync(join(SHARED, "upstream/history"))
    .toSorted()
    .map((file) => `history/${file.replace(".json", "")}`);
}

export function corpusValues(dialect: string, verdicts = ["valid", "invalid"]): unknown[] {
  return corpus()
    .filter((entry) => entry.dialect === dialect && verdicts.includes(entry.verdict))
    .map(({ text }) => parse(text));
}

export function closed(properties: Holder, required: string[] = []): Holder {
  return { type: "object", properties, required, unevaluatedProperties: { not: {} } };
}

/** A schema in upstream's style that has just these verbs, given by their values' schemas. */
export function tinySchema(verbs: Holder, $defs: Holder = {}): Holder {
  const steps = { type: "array", items: { $ref: "#/$defs/Method" } };
  const anyOf = Object.entries({ label: { type: "string" }, ...verbs }).map(([name, value]) =>
    closed({ [name]: value }, [name]),
  );
  return structuredClone({
    $id: "SWMLObject.json",
    ...closed({ sections: { ...closed({ main: steps }, ["main"]), unevaluatedProperties: steps } }, [
      "sections",
    ]),
    $defs: { Method: { anyOf }, ...$defs },
  });
}

export function withStep(step: unknown) {
  return { sections: { main: [step] } };
}
