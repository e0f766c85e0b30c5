import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { startCall } from "../../runtime/testing/index.ts";
import { blocksOf } from "../docs/pages.ts";
import { ROOT, runNode, shell } from "../support/commands.ts";
import { describeIf } from "../support/needs.ts";
import { freePort, startServer } from "../support/servers.ts";

const SLOW = 900_000;
const [[MAIN_JOB], [TRY_TOOL]] = blocksOf("README.md", "sh").map((block) => block.split("\n"));
const [AGENT] = blocksOf("README.md", "js");

const EXPORTS = {
  swmlkit: "AgentBase",
  "swmlkit/swml": "validate",
  "swmlkit/testing": "startCall",
  "swmlkit/search": "SearchIndex",
  "swmlkit/mcp": "enableMcpServer",
  "swmlkit/orchestration": "flow",
};
const IMPORTS = Object.entries(EXPORTS)
  .map(([path, name]) => `import { ${name} } from "${path}";`)
  .concat('import calling from "swmlkit/schema/calling.json" with { type: "json" };')
  .concat(`console.log([${Object.values(EXPORTS)}].map((each) => typeof each).join(), calling.$schema);`)
  .join("\n");
// Were a type lost on the way, these lines would compile.
const MISUSES = Object.values(EXPORTS).map((name) => `// @ts-expect-error\n${name} satisfies number;`);

describeIf(process.env.SWMLKIT_TEST_ALL, "SWMLKIT_TEST_ALL=1, git and an npm registry", "the package", () => {
  const home = mkdtempSync(join(tmpdir(), "swmlkit-"));
  const clone = join(home, "clone");
  const tarball = join(clone, `swmlkit-${manifest.version}.tgz`);
  afterAll(() => rmSync(home, { recursive: true }), SLOW);

  beforeAll(async () => {
    // A copy of the work tree, so that what is not committed yet is tested too.
    const { stdout } = await shell("git ls-files -z --cached --others --exclude-standard", ROOT);
    for (const file of stdout.split("\0"))
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
    await shell(
      "git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Copy",
      clone,
    );
    await shell(`${MAIN_JOB} && git diff --exit-code && rm -r dist && npm pack`, clone);
  }, SLOW);

  it("passes publint and are-the-types-wrong", async () => {
    expect((await shell(`npx publint --strict ${tarball}`, clone)).stdout).toContain("All good");
    await shell(`npx attw --profile esm-only ${tarball}`, clone);
  });

  describe.each([
    ["tarball", tarball],
    ["git", `git+file://${clone}`],
  ])("from %s", (name, source) => {
    const cwd = join(home, name);

    beforeAll(async () => {
      mkdirSync(cwd);
      const files = { "package.json": "{}", "agent.mjs": AGENT, "imports.mjs": IMPORTS };
      for (const [file, text] of Object.entries(files)) writeFileSync(join(cwd, file), text);
      await shell(`npm install ${source}`, cwd);
    }, SLOW);

    it("brings fewer than 20 packages and 15 MB", () => {
      const files = globSync("node_modules/**", { cwd, dot: true, absolute: true });
      const packages = files.filter((file) => /node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(file));
      expect(packages.length).toBeLessThan(20);
      expect(files.reduce((bytes, file) => bytes + statSync(file).size, 0)).toBeLessThan(15e6);
    });

    it("imports by every subpath", async () => {
      expect(Object.keys(EXPORTS)).toHaveLength(
        Object.values(manifest.exports).filter((to) => to.types).length,
      );
      expect((await runNode(["imports.mjs"], { cwd })).stdout).toMatch(/^(function,){5}function https:/);
    });

    it.each([
      ["nodenext", "nodenext"],
      ["preserve", "bundler"],
    ])("has types under %s and %s, without the optional peers", async (module, moduleResolution) => {
      const typeRoots = [join(ROOT, "node_modules/@types")];
      const compilerOptions = {
        module,
        moduleResolution,
        typeRoots,
        types: ["node"],
        strict: true,
        noEmit: true,
      };
      writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["use.mts"] }));
      writeFileSync(join(cwd, "use.mts"), [IMPORTS, ...MISUSES].join("\n"));
      const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
      expect(await runNode([tsc], { cwd })).toEqual({ code: 0, stdout: "", stderr: "" });
    });

    it.each(Object.keys(manifest.bin))("answers %s --help", async (command) => {
      expect((await shell(`node_modules/.bin/${command} --help`, cwd)).stdout).toContain(command);
    });

    it("finds a mistake in a script", async () => {
      writeFileSync(join(cwd, "typo.yaml"), "sections:\n  main:\n    - anser: {}\n");
      await expect(shell("npx swml validate typo.yaml", cwd)).rejects.toThrow(/typo.yaml:3:7.*"answer"/);
    });

    it("calls the README's tool, in JavaScript and in TypeScript", async () => {
      writeFileSync(join(cwd, "agent.ts"), `${AGENT}\nagent satisfies AgentBase;`);
      for (const command of [TRY_TOOL, TRY_TOOL.replace(".mjs", ".ts")])
        expect((await shell(command, cwd)).stdout).toContain("Order 1001 is on its way.");
    });

    it("serves a call with the README's agent", async () => {
      const port = await freePort();
      const env = { PORT: `${port}`, SWML_BASIC_AUTH_PASSWORD: "secret" };
      await startServer(port, process.execPath, ["agent.mjs"], { cwd, env });
      const call = await startCall(`http://signalwire:secret@127.0.0.1:${port}/`);
      expect((await call.invoke("get_order", { number: 7 })).response).toBe("Order 7 is on its way.");
    });

    it("makes a project from the installed copy", async () => {
      await shell("npx sw-agent-init made --no-install", cwd);
      expect(statSync(join(cwd, `made/vendor/swmlkit-${manifest.version}.tgz`)).size).toBeGreaterThan(
        100_000,
      );
    });
  });
});
