import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { ROOT } from "../support/commands.ts";

function importsIn(folder: string) {
  return globSync(`${folder}/**/*.ts`, { cwd: ROOT }).flatMap((file) => {
    const specifiers = readFileSync(join(ROOT, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g);
    return Array.from(specifiers, ([, specifier]) => `${file} imports ${specifier}`);
  });
}

it.each([
  ["runtime", /imports (.*\/(codegen|scripts)\/|ts-morph|prettier|json-schema-to-typescript)/],
  ["generated", /imports (?!\.\/)/],
  ["schema", /imports (.*\/(codegen|runtime|generated)\/|[^.])/],
  ["codegen", /imports .*(\/generated\/|embedded)/],
])("keeps the imports of %s/ running one way", (folder, forbidden) => {
  const imports = importsIn(folder);
  expect(imports.length).toBeGreaterThan(5);
  expect(imports.filter((line) => forbidden.test(line))).toEqual([]);
});
