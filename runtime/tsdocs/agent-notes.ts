import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "../source/files.ts";

const START = "<!-- sw-tsdocs:start -->";
const END = "<!-- sw-tsdocs:end -->";

export const AGENT_NOTE = `${START}

## swmlkit

This project builds SignalWire agents and SWML with swmlkit. Its API differs from SignalWire's own SDKs, so
look things up in the installed version rather than recalling them:

- \`npx sw-tsdocs\`: the topics. \`npx sw-tsdocs <topic>\` prints one.
- \`npx sw-tsdocs api AgentBase\` or \`api FunctionResult.connect\`: exact signatures.
- \`npx sw-tsdocs verbs connect\`: a SWML verb's fields, ranges and defaults.
- \`npx sw-tsdocs skills\`, \`examples <word>\` and \`grep <pattern>\`: skills, working code and search.

Check a SWML file with \`npx swml validate\`, and try an agent's tools with \`npx swaig-test\`.

${END}`;

const SKILL_HEAD = `---
name: swmlkit
description: Looks up swmlkit's installed docs and API. Use when writing or changing SignalWire agents, SWAIG tools or SWML.
---
`;

/** Replaces the text between our markers, or appends it. Every other byte stays. */
function withNote(text: string, file: string): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const note = AGENT_NOTE.replaceAll("\n", newline);
  const [starts = [], ends = []] = [START, END].map((marker) => [
    ...text.matchAll(new RegExp(`(?<=^\uFEFF?)${marker}`, "gm")),
  ]);
  if (starts.length + ends.length === 0) {
    const gap = text === "" ? "" : text.endsWith("\n") ? newline : newline + newline;
    return text + gap + note + newline;
  }
  const [start, end] = [starts[0]?.index ?? Infinity, ends[0]?.index ?? -1];
  if (starts.length > 1 || ends.length > 1 || start > end) {
    throw new Error(`${file} must hold one ${START} and then one ${END}, or neither. Nothing was changed.`);
  }
  return text.slice(0, start) + note + text.slice(end + END.length);
}

async function needsOwnNote(claude: string, agents: string): Promise<boolean> {
  if (!existsSync(claude) || (existsSync(agents) && realpathSync(claude) === realpathSync(agents)))
    return false;
  return !/(^|\s)@(\.\/)?AGENTS\.md\b/.test(await readText(claude));
}

/** Points a project's coding agents at `sw-tsdocs`. Resolves to the files that changed. */
export async function writeAgentNotes(folder: string, withSkill: boolean): Promise<string[]> {
  const [agents, claude] = [join(folder, "AGENTS.md"), join(folder, "CLAUDE.md")];
  const heads = new Map([[agents, ""]]);
  if (await needsOwnNote(claude, agents)) heads.set(claude, "");
  for (const home of withSkill ? [".agents", ".claude"] : [])
    heads.set(join(folder, home, "skills/swmlkit/SKILL.md"), SKILL_HEAD);

  // All are read before any is written, so that one bad file changes nothing.
  const changes = new Map<string, string>();
  for (const [file, head] of heads) {
    const before = existsSync(file) ? await readText(file, { keepBom: true }) : head;
    const after = withNote(before, file);
    if (after !== before) changes.set(file, after);
  }
  for (const [file, text] of changes) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return [...changes.keys()];
}
