import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { availableSkills } from "../../runtime/index.ts";
import { apiPage } from "../../runtime/tsdocs/api.ts";
import { skillPage } from "../../runtime/tsdocs/skills.ts";
import { ROOT, runCommand, scratchFolder } from "../support/commands.ts";

const tsdocs = (args, cwd = scratchFolder()) => runCommand("sw-tsdocs", args, { cwd });

it.each([
  [[], [manifest.version, "- mcp: ", "- mcp_gateway: ", "pom-tool", "SWML_PROXY_URL_BASE"]],
  [["mcp"], ["# MCP", join(ROOT, "docs/mcp.md")]],
  [["show", "commands", "--toc"], ["  - pom-tool\n"]],
  [["api"], ["## swmlkit/mcp", "AgentBase"]],
  [
    ["api", "AgentBase"],
    ['Import it from "swmlkit"', "Inherited from Service: "],
  ],
  [["api", "AgentBase.defineTool"], ["defineTool(tool: ToolDefinition): this;"]],
  [
    ["verbs", "connect"],
    ["- timeout: ", "Default: 60."],
  ],
  [["verbs", "--dialect", "messaging"], ["- reply"]],
  [
    ["skills", "mcp_gateway"],
    ["gateway_url: string;", "Default: `mcp_`"],
  ],
  [["examples", "menu"], [join(ROOT, "examples/menu.yaml")]],
  [["grep", "enableMcpServer("], [`${join(ROOT, "docs/mcp.md")}:`]],
  [["grep", "class Mcp\\w+", "--code"], ["connection.d.ts:"]],
  [["path"], [ROOT]],
])("answers %j", async (args, expected) => {
  const { code, stdout } = await tsdocs(args);
  expect(code).toBe(0);
  for (const text of expected) expect(stdout).toContain(text);
});

it("prints one section", async () => {
  const { stdout } = await tsdocs(["show", "commands", "--section", "POM-TOOL"]);
  expect(stdout.match(/^## .*/gm)).toEqual(["## pom-tool"]);
});

it.each([
  [["api", "AgentBsae"], 1, '"AgentBase"'],
  [["api", "promptAddSection"], 1, "AgentBase.promptAddSection"],
  [["verbs", "ai.parms"], 1, '"ai.params"'],
  [["comands"], 2, '"commands"'],
  [["show", "../package.json"], 1, "There is no topic"],
])("helps with %j", async (args, code, advice) => {
  expect(await tsdocs(args)).toMatchObject({ code, stderr: expect.stringContaining(advice) });
});

it("finds every export and every public method that the build really has", async () => {
  for (const target of Object.values(manifest.exports).filter((each) => each.default)) {
    for (const [name, value] of Object.entries(await import(join(ROOT, target.default)))) {
      expect(apiPage(name)).toMatch(/Import it from .*\n\n```ts\n[^`]/);
      const methods = /^(AgentBase|Service|FunctionResult|DataMap)$/.test(name)
        ? Object.getOwnPropertyNames(value.prototype)
        : [];
      for (const method of methods) expect(apiPage(`${name}.${method}`)).toContain(`${method}`);
    }
  }
});

it.each(availableSkills())("knows the parameters of the skill %s", (name) => {
  expect(skillPage(name)).toMatch(/```ts\n[^]*\w\??: /);
});

it("init, run twice, changes only its own section", async () => {
  const before = "\uFEFF# Mine\r\n\r\nKeep $& this.";
  const cwd = scratchFolder({ "AGENTS.md": before, "CLAUDE.md": "Be kind.\n" });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  await tsdocs(["init", "--skill"], cwd);
  const first = read("AGENTS.md");
  expect(first.startsWith(`${before}\r\n\r\n<!-- sw-tsdocs:start -->\r\n`)).toBe(true);
  expect(read("CLAUDE.md")).toMatch(/^Be kind.\n\n<!--[^]*npx sw-tsdocs/);
  expect(read(".claude/skills/swmlkit/SKILL.md")).toMatch(/^---\nname: swmlkit\n/);
  expect(existsSync(join(cwd, ".agents/skills/swmlkit/SKILL.md"))).toBe(true);

  writeFileSync(join(cwd, "AGENTS.md"), `${first.replace("exact signatures", "outdated")}After.`);
  expect((await tsdocs(["init", "--skill"], cwd)).stdout).toBe("Wrote AGENTS.md\n");
  expect(read("AGENTS.md")).toBe(`${first}After.`);
});

it("init leaves alone what it should", async () => {
  const importing = scratchFolder({ "CLAUDE.md": "@AGENTS.md\n" });
  expect((await tsdocs(["init"], importing)).stdout).toBe("Wrote AGENTS.md\n");

  const linked = scratchFolder({ "AGENTS.md": "" });
  symlinkSync("AGENTS.md", join(linked, "CLAUDE.md"));
  expect((await tsdocs(["init"], linked)).stdout).toBe("Wrote AGENTS.md\n");

  const broken = scratchFolder({ "CLAUDE.md": "<!-- sw-tsdocs:start -->\nMy own notes\n" });
  expect((await tsdocs(["init"], broken)).code).toBe(1);
  expect((await tsdocs(["init", "--print"], broken)).stdout).toContain("npx sw-tsdocs");
  expect(readdirSync(broken)).toEqual(["CLAUDE.md"]);
});
