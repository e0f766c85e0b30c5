/** Code that checks a value against several object shapes in one pass over its keys. */
import { quote } from "../../runtime/model/describe.ts";
import { requiredKeys, shapeOfKey } from "../../runtime/model/navigate.ts";
import { own } from "../../runtime/support/objects.ts";
import type { ObjectShape, Shape } from "../../schema/model.ts";

/** An expression that tests the variable named `subject`. */
export type Test = (shape: Shape, subject: string) => string;

/** The variants that are still possible are bits of one integer. */
export const MOST_VARIANTS = 30;

const EACH_KEY = `for (const key in value) {
  const item = value[key];
  if (item === undefined) continue;`;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** Variants that agree on a key's shape share one test of it, which keeps nested documents linear. */
function valueCheck(shapes: (Shape | undefined)[], test: Test): string {
  const tests = shapes.map((shape, index) => ({
    bit: 1 << index,
    code: shape ? test(shape, "item") : "false",
  }));
  const groups = groupBy(tests, ({ code }) => code);
  const only = groups.length === 1 ? groups[0]?.[0] : undefined;
  if (only)
    return only === "true" ? "" : only === "false" ? "return false;" : `if (!(${only})) return false;`;
  const survivors = groups
    .filter(([code]) => code !== "false")
    .map(([code, group]) => {
      const bits = group.reduce((mask, { bit }) => mask | bit, 0);
      return code === "true" ? `${bits}` : `(possible & ${bits} && (${code}) ? ${bits} : 0)`;
    });
  return `possible &= ${survivors.join(" | ")}; if (possible === 0) return false;`;
}

/** An unknown key is worth a look where the object names the keys that it expects. */
function expectsKeys({ fields, rest }: ObjectShape): boolean {
  return rest !== undefined && Object.values(fields).some((field) => !field.required);
}

export function objectCheck(objects: ObjectShape[], test: Test): string {
  const keys = [...new Set(objects.flatMap((object) => Object.keys(object.fields)))];
  const required = [...new Set(objects.flatMap(requiredKeys))];
  const has = (key: string): string => `has${required.indexOf(key)}`;
  const counts = objects.some(
    (object) => object.minProperties !== undefined || object.maxProperties !== undefined,
  );

  const statementFor = (key: string): string =>
    valueCheck(
      objects.map((object) => shapeOfKey(object, key)),
      test,
    ) +
    (required.includes(key) ? `${has(key)} = true;` : "") +
    (objects.some((object) => own(object.fields, key)?.deprecated) ? "needsAdvice = true;" : "");
  const otherwise =
    valueCheck(
      objects.map((object) => object.rest),
      test,
    ) + (objects.some(expectsKeys) ? "needsAdvice = true;" : "");
  const cases = groupBy(keys, statementFor)
    .filter(([statement]) => statement !== otherwise)
    .map(
      ([statement, group]) =>
        `${group.map((key) => `case ${quote(key)}:`).join("\n")} ${statement} ${statement.startsWith("return") ? "" : "break;"}`,
    );
  const body = cases.length > 0 ? `switch (key) { ${cases.join("\n")} default: ${otherwise} }` : otherwise;

  const several = body.includes("possible &=");
  const verdicts = objects.map((object, index) => {
    const conditions = [
      ...(several ? [`(possible & ${1 << index}) !== 0`] : []),
      ...requiredKeys(object).map(has),
      ...(object.minProperties === undefined ? [] : [`count >= ${object.minProperties}`]),
      ...(object.maxProperties === undefined ? [] : [`count <= ${object.maxProperties}`]),
    ];
    return conditions.join(" && ") || "true";
  });
  if (body === "" && !counts && required.length === 0) return "return isObject(value);";
  return `if (!isObject(value)) return false;
    ${several ? `let possible = ${2 ** objects.length - 1};` : ""}${counts ? "let count = 0;" : ""}${required.map((key) => `let ${has(key)} = false;`).join("")}
    ${EACH_KEY} ${counts ? "count++;" : ""}${body} }
    return ${verdicts.join(" || ")};`;
}

/** For many variants that each have one key of their own: the key picks the test. */
export function keyedCheck(objects: ObjectShape[], test: Test): string {
  const cases = objects.flatMap((object) =>
    Object.entries(object.fields).map(
      ([key, field]) =>
        `case ${quote(key)}: valid = ${test(field.shape, "item")}; ${field.deprecated ? "needsAdvice = true;" : ""} break;`,
    ),
  );
  return `if (!isObject(value)) return false;
    let valid = false;
    ${EACH_KEY} if (valid) return false;
      switch (key) { ${cases.join("\n")} }
      if (!valid) return false;
    }
    return valid;`;
}

const FEWEST_KEYED = 8;

/** The variants for `keyedCheck`. A key that another variant shares would be tested twice, so it is left out. */
export function keyedVariants(objects: ObjectShape[]): ObjectShape[] {
  const keyed = objects.filter((object) => {
    const [key, ...others] = Object.keys(object.fields);
    if (key === undefined || others.length > 0 || !object.fields[key]?.required) return false;
    const isPlain = !object.rest && object.minProperties === undefined && object.maxProperties === undefined;
    return isPlain && objects.every((other) => other === object || !shapeOfKey(other, key));
  });
  return keyed.length >= FEWEST_KEYED ? keyed : [];
}
