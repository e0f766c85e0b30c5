import { globSync } from "tinyglobby";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { modelOf } from "../../runtime/model/embedded.ts";
import { alternatives, members } from "../../runtime/model/navigate.ts";
import { outlineOf } from "../../runtime/validate/outline.ts";
import { RULES } from "../../runtime/validate/rules/index.ts";
import type { Model, Shape } from "../../schema/model.ts";
import { ROOT } from "../support/commands.ts";
import { script } from "./documents.ts";

/** For each place where `shape` can hold a step, a value with a marker step there. */
function holders(model: Model, steps: Set<Shape>, shape: Shape, seen: Shape[]): unknown[] {
  const options = alternatives(model, shape);
  if (options.some((option) => steps.has(option))) return [{ marker: {} }];
  return options.flatMap((option): unknown[] => {
    if (seen.includes(option)) return [];
    const inside = (inner: Shape) => holders(model, steps, inner, [...seen, option]);
    if (option.kind === "array") return inside(option.items).map((item) => [item]);
    if (option.kind !== "object") return [];
    const fields = Object.entries({
      ...option.fields,
      ...(option.rest && { other: { shape: option.rest } }),
    });
    return fields.flatMap(([key, field]) => inside(field.shape).map((value) => ({ [key]: value })));
  });
}

it.each(["calling", "messaging"] as const)("the walk reaches every place where %s has steps", (dialect) => {
  const model = modelOf(dialect);
  const verbs = members(model, "step");
  const steps = new Set<Shape>(verbs.map(({ object }) => object));
  const samples = verbs.flatMap(({ name, field }) =>
    holders(model, steps, field.shape, []).map((config) => ({ [name]: config })),
  );
  const missed = samples.filter(
    (step) => !outlineOf(script([step])).steps.some(({ verb }) => String(verb) === "marker"),
  );
  expect(samples.length).toBeGreaterThan(1);
  expect([...new Set(missed.map((step) => JSON.stringify(step)))]).toEqual([]);
});

it("docs/rules.md lists every rule", () => {
  const sources = globSync("runtime/validate/schema/*.ts", { cwd: ROOT, absolute: true }).map((file) =>
    readFileSync(file, "utf8"),
  );
  const fromSchema = sources.join("").match(/(?<=")schema\/[a-z-]+(?=")/g) ?? [];
  const page = readFileSync(`${ROOT}/docs/rules.md`, "utf8");
  expect([...fromSchema, ...RULES.map(({ id }) => id)].filter((id) => !page.includes(`\`${id}\``))).toEqual(
    [],
  );
});
