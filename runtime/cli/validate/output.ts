import { formatGithub } from "../../validate/report/github.ts";
import { sarifLog } from "../../validate/report/sarif.ts";
import { formatText, type Paint } from "../../validate/report/text.ts";
import type { CheckedFile } from "./check-file.ts";

export const FORMATS = ["text", "json", "sarif", "github"] as const;
export type Format = (typeof FORMATS)[number];

function uriOf(file: string): string {
  const { isAbsolute, relative, sep } = process.getBuiltinModule("node:path");
  // Code scanning matches paths against the repository, so they are relative where they can be.
  const path = relative(".", file);
  const segments = path.split(sep);
  if (segments[0] !== ".." && !isAbsolute(path)) return segments.map(encodeURIComponent).join("/");
  return process.getBuiltinModule("node:url").pathToFileURL(file).href;
}

export function render(files: readonly CheckedFile[], format: Format, paint: Paint): string {
  const diagnostics = files.flatMap(({ marked }) => marked.map(({ diagnostic }) => diagnostic));
  if (format === "json") return `${JSON.stringify(diagnostics, null, 2)}\n`;
  if (format === "sarif") return `${JSON.stringify(sarifLog(diagnostics, uriOf), null, 2)}\n`;
  if (format === "github") return diagnostics.map(formatGithub).join("");
  return files
    .flatMap(({ text, marked }) => marked.map((one) => `${formatText(text, one, paint)}\n`))
    .join("");
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function summary(files: readonly CheckedFile[], skipped: number): string {
  const severities = files.flatMap(({ marked }) => marked.map(({ diagnostic }) => diagnostic.severity));
  const errors = severities.filter((severity) => severity === "error").length;
  const fixes = files.reduce((sum, file) => sum + file.fixes, 0);
  const found =
    severities.length === 0
      ? "No problems"
      : `${counted(errors, "error")} and ${counted(severities.length - errors, "warning")}`;
  return [
    fixes > 0 && `Made ${counted(fixes, "change")}.`,
    `${found} in ${counted(files.length, "file")}.`,
    skipped > 0 && `Skipped ${counted(skipped, "file")} without "sections".`,
  ]
    .filter(Boolean)
    .join(" ");
}
