import { describe, expect, it } from "vitest";
import { localApi } from "../datamap/local-api.ts";
import { scratchFolder, scratchProject } from "../support/commands.ts";
import { failure, printed, swaigTest } from "./run.ts";

const IMPORT = 'import { AgentBase, AgentServer, Service } from "swmlkit";';
const REQUIRE = 'const { AgentBase } = require("swmlkit");';
const greeter = (text = '"hi"', options = "") =>
  `new AgentBase(${options}).setPromptText("Hi").defineTool("greet", "Greet", {}, () => ${text})`;
const subclass = (name, route) => `class ${name} extends AgentBase {
  constructor() { super({ name: "${name.toLowerCase()}", route: "${route}" });
    this.setPromptText("Hi").defineTool("greet", "Greet", {}, () => "${name}"); } }`;

async function greeting(cwd, ...args) {
  return (await printed([...args, "--exec", "greet"], { cwd })).response;
}

describe("kinds of file, in a folder with no package.json", () => {
  it.each([
    ["agent.js", `${IMPORT} ${greeter()}.run();`],
    ["agent.mjs", `${IMPORT} export default ${greeter()};`],
    ["agent.cjs", `${REQUIRE} module.exports = { agent: ${greeter()} };`],
    ["agent.js", `${REQUIRE} ${subclass("hi", "/")}; module.exports = hi;`],
    ["my agent #1.ts", `\uFEFF${IMPORT}\r\nconst text: string = "hi";\r\n${greeter("text")};`],
  ])("%s", async (file, source) => {
    expect(await greeting(scratchFolder({ [file]: source }), file)).toBe("hi");
  });

  it("TypeScript with all that needs compiling, and every style of import", async () => {
    const cwd = scratchFolder({
      "agent.ts": `${IMPORT}
        import { Tone, Shape } from "./tone";
        import { Voice } from "./lib/voice.js";
        import { last } from "./lib";
        import settings from "./settings.json";
        namespace Marks { export const stop = "!"; }
        const shape: Shape = await Promise.resolve(new Voice(Tone.Warm));
        const folder = require("node:path").isAbsolute(__dirname);
        if (require.main === module) throw new Error("not the main module");
        ${greeter("[shape.tone, settings.word, last, Marks.stop, folder].join()")};`,
      "tone.ts": 'export enum Tone { Warm = "warm" } export interface Shape { tone: Tone }',
      "lib/voice.ts": "export class Voice { constructor(public readonly tone: string) {} }",
      "lib/index.ts": 'export { last } from "./last.ts";',
      "lib/last.ts": 'const __dirname = "day"; export const last = __dirname;',
      "settings.json": '{"word":"good"}',
    });
    expect(await greeting(cwd, "agent.ts")).toBe("warm,good,day,!,true");
  });
});

describe("finding agents", () => {
  it("opens no port, and waits for a main() that is not awaited", async () => {
    const { port } = new URL((await localApi()).url);
    const main = `async function main() { await new Promise((done) => setTimeout(done, 50));
      await ${greeter('"hi"', `{ host: "127.0.0.1", port: ${port} }`)}.run(); } main();`;
    expect(await greeting(scratchProject({ "a.js": IMPORT + main }), "a.js")).toBe("hi");
  });

  it("lists and chooses instances, classes and a server's agents", async () => {
    const cwd = scratchProject({
      "a.js": `${IMPORT} export ${subclass("Sales", "/sales")} ${subclass("Help", "/help")}
        export ${subclass("Unused", "/unused")} export const plain = ${greeter()};
        new AgentServer().register(new Sales()).register(new Help(), "/moved").run();`,
    });
    const { stdout } = await swaigTest(["a.js", "--verbose"], { cwd });
    expect(stdout.match(/^ {2}\w+$/gm)).toEqual(["  plain", "  Sales", "  Help", "  Unused"]);
    expect(stdout).toContain("Type: Ready instance\n    Name: help\n    Route: /moved\n    Tools: greet");

    expect(await greeting(cwd, "a.js", "--agent-class", "Unused")).toBe("Unused");
    expect(await greeting(cwd, "a.js", "--route", "moved/")).toBe("Help");
    expect((await printed(["a.js", "greet", "--agent-class", "sales"], { cwd })).response).toBe("Sales");
    expect((await printed(["a.js", "--exec", "greet", "--route", "/unused"], { cwd })).response).toBe(
      "Unused",
    );
    expect(await swaigTest(["a.js", "--list-tools"], { cwd })).toMatchObject(
      failure(1, /Multiple agents found.*Sales/s),
    );
    expect(await swaigTest(["a.js", "--route", "/x"], { cwd })).toMatchObject(
      failure(1, /No agent has the route \/x/),
    );
  });

  it("lists and calls the tools of a service that has no document, with --file", async () => {
    const cwd = scratchProject({
      "s.js": `${IMPORT} new Service().defineTool("greet", "Greet", {}, () => "hi");`,
    });
    const { stdout } = await swaigTest(["--file", "s.js", "--list-tools"], { cwd });
    expect(stdout).toContain("greet - Greet (LOCAL webhook)");
    expect(await greeting(cwd, "--example", "s.js")).toBe("hi");
  });
});

describe("a file that cannot be used", () => {
  it.each([
    ["absent.ts", undefined, /Cannot load absent.ts: there is no such file/],
    ["agent.py", "", /ends in .ts, .js/],
    ["a.js", "export const x = 1;", /No agent instance found/],
    ["a.js", '\nthrow new Error("no key");', /Cannot load a.js: no key\n {2}at a.js:2/],
    ["a.ts", 'interface A {}\n\ntype B = 1;\nthrow new Error("no key");', /no key\n {2}at a.ts:4/],
    ["a.ts", "\nconst = 1;", /a\.ts:2:7/],
    ["a.js", "\nconst = 1;", /Unexpected token.*a\.js:2/s],
    ["a.js", 'import "left-out";', /Cannot find package 'left-out'/],
    ["a.js", 'console.error("Set API_KEY"); process.exit(0);', /Set API_KEY\n.*ended the process/],
    ["a.js", 'Promise.reject(new Error("later"));', /Uncaught: later/],
    ["a.js", "await new Promise(() => {});", /still loading after 2000 ms/],
    [
      "a.js",
      `${IMPORT} export class A extends AgentBase { constructor(o) { super(o.x); } }`,
      /new A\(\) failed/,
    ],
  ])("%s: %s", async (file, source, message) => {
    const cwd = scratchProject(source === undefined ? {} : { [file]: source });
    const timeout = source?.startsWith("await") ? ["--timeout", "2"] : [];
    expect(await swaigTest([file, "--list-tools", ...timeout], { cwd })).toMatchObject(failure(1, message));
  });
});
