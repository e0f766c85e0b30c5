import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { modelOf } from "../../runtime/model/embedded.ts";
import { alternatives, rootShape, shapeOfKey } from "../../runtime/model/navigate.ts";
import { validateText } from "../../runtime/swml/index.ts";
import { picker } from "../support/mutations.ts";
import { corpus, describeShared } from "../support/shared.ts";

/** Each key of a document that the schema names, with the other keys that it names there. */
function* namedKeys(model, value, shapes) {
  if (typeof value !== "object" || value === null) return;
  const options = shapes.flatMap((shape) => alternatives(model, shape));
  if (Array.isArray(value)) {
    for (const item of value)
      yield* namedKeys(
        model,
        item,
        options.flatMap((each) => each.items ?? []),
      );
    return;
  }
  const objects = options.filter((each) => each.kind === "object");
  const known = objects.flatMap((object) => Object.keys(object.fields));
  for (const key of Object.keys(value)) {
    if (known.includes(key)) yield { holder: value, key, known };
    yield* namedKeys(
      model,
      value[key],
      objects.flatMap((object) => shapeOfKey(object, key) ?? []),
    );
  }
}

const SLIPS = [
  (word, at) => word.slice(0, at) + word.slice(at + 1),
  (word, at) => word.slice(0, at) + word[at] + word.slice(at),
  (word, at) => `${word.slice(0, at)}q${word.slice(at + 1)}`,
  (word, at) => word.slice(0, at) + (word[at + 1] ?? "x") + word[at] + word.slice(at + 2),
];

function rename(holder, from, to) {
  const entries = Object.entries(holder);
  for (const [key] of entries) delete holder[key];
  for (const [key, value] of entries) holder[key === from ? to : key] = value;
}

describeShared("a typo in any key of any valid corpus document", () => {
  it("gives one schema diagnostic, on its line, that suggests the key", () => {
    const pick = picker(Number(process.env.SWMLKIT_SEED ?? 1));
    const failures = [];
    let planted = 0;
    for (const { file, text, dialect } of corpus().filter(({ verdict }) => verdict === "valid")) {
      const [model, document] = [modelOf(dialect), parse(text)];
      const write = () => (file.endsWith(".json") ? JSON.stringify(document, null, 2) : stringify(document));
      const clean = write().split("\n");
      for (const { holder, key, known } of Array.from(
        namedKeys(model, document, [rootShape(model, "document")]),
      )) {
        const typo = pick(SLIPS)(key, pick([...key].map((_, index) => index)));
        if (known.includes(typo) || typo in holder) continue;
        rename(holder, key, typo);
        const source = write();
        rename(holder, typo, key);
        const line = source.split("\n").findIndex((each, index) => each !== clean[index]) + 1;
        const found = validateText(source).diagnostics.filter(({ rule }) => rule.startsWith("schema/"));
        planted++;
        if (found.length !== 1 || found[0].line !== line || found[0].suggestion !== key) {
          failures.push(
            `${file}:${line} ${key} as ${typo}: ${found.map((each) => `${each.line} ${each.message}`).join(" | ")}`,
          );
        }
      }
    }
    expect(planted).toBeGreaterThan(2000);
    expect(failures).toEqual([]);
  });
});
