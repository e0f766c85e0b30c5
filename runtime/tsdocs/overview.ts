import { readFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { packageRoot } from "./installation.ts";
import { docFiles, summaryOf, topicOf } from "./pages.ts";
import { skillList } from "./skills.ts";

function environmentVariables(): string[] {
  const text = docFiles()
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  return [...new Set(text.match(/\b(?:SWML|SIGNALWIRE)_[A-Z_]*[A-Z]\b/g))].sort();
}

export function overview(): string {
  const topics = docFiles().map((file) => `- ${topicOf(file)}: ${summaryOf(file)}`);
  return [
    `# ${manifest.name} ${manifest.version}`,
    `${manifest.description}. Installed in ${packageRoot()}`,
    'Start with "sw-tsdocs readme". "sw-tsdocs --help" shows how to look up the API, verbs and examples.',
    '## Topics: "sw-tsdocs <topic>"',
    topics.join("\n"),
    '## Built-in skills: "sw-tsdocs skills <name>"',
    skillList(),
    '## Commands: "<command> --help"',
    Object.keys(manifest.bin).join(", "),
    "## Environment variables",
    environmentVariables().join(", "),
  ].join("\n\n");
}
