import { isBreaking, type Change } from "./change.ts";

export interface Report {
  title: string;
  changes: Change[];
}

export const FORMATS = ["text", "json", "markdown"] as const;
export type Format = (typeof FORMATS)[number];

function groups(changes: Change[]): [string, Change[]][] {
  const all: [string, Change[]][] = [
    ["Broken documents", changes.filter(({ kind }) => kind === "document-broken")],
    ["Breaking", changes.filter((change) => isBreaking(change) && change.kind !== "document-broken")],
    ["Compatible", changes.filter((change) => !isBreaking(change))],
  ];
  return all.filter(([, group]) => group.length > 0);
}

function tally(changes: Change[]): string {
  const counts = groups(changes).map(
    ([name, group]) =>
      `${group.length} ${name === "Broken documents" ? "in your documents" : name.toLowerCase()}`,
  );
  return counts.join(", ") || "no changes";
}

/** Names from a schema must not start a line of their own or drive a terminal. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}

export function renderText(reports: Report[]): string {
  const lines = reports.flatMap(({ title, changes }) => [
    `${oneLine(title)}: ${tally(changes)}`,
    ...groups(changes).flatMap(([name, group]) => [
      `\n${name}`,
      ...group.map(({ path, message }) => oneLine(`  ${path}: ${message}`)),
    ]),
    "",
  ]);
  return lines.join("\n").trimEnd();
}

function codeSpan(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 ? " " : "";
  return fence + padding + text + padding + fence;
}

/** Words with any mark in them go in code spans, where GitHub makes no links, mentions or HTML of them. */
function inert(text: string): string {
  const word = /"(?:[^"\\]|\\.)*"(?=[,;.:]?(?: |$))|\S*[^\s,;.:]/g;
  return oneLine(text).replace(word, (each) =>
    /^[A-Za-z]+(-[a-z]+)?$|^-?\d+(\.\d+)?$/.test(each) ? each : codeSpan(each),
  );
}

/** GitHub refuses a comment of more than 65,536 characters. */
const MARKDOWN_BUDGET = 60_000;

export function renderMarkdown(reports: Report[]): string {
  let budget = MARKDOWN_BUDGET;
  const list = (changes: Change[]): string => {
    const items = changes.map(({ path, message }) => `- ${codeSpan(oneLine(path))}: ${inert(message)}`);
    const shown = items.filter((item) => (budget -= item.length + 1) > 0);
    return [
      ...shown,
      ...(shown.length < items.length ? [`- and ${items.length - shown.length} more`] : []),
    ].join("\n");
  };
  const blocks = reports.flatMap(({ title, changes }) => [
    `## ${inert(title)}: ${tally(changes)}`,
    ...groups(changes).flatMap(([name, group]) => [`### ${name}`, list(group)]),
  ]);
  return blocks.join("\n\n");
}

export function render(reports: Report[], format: Format): string {
  if (format === "json")
    return JSON.stringify(
      reports.flatMap(({ changes }) => changes),
      null,
      2,
    );
  return format === "text" ? renderText(reports) : renderMarkdown(reports);
}
