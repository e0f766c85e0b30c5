import type { Diagnostic } from "../finding.ts";

/** A workflow command, which GitHub Actions shows as an annotation on the line. */
export function formatGithub({ severity, file = "", line, column, rule, message }: Diagnostic): string {
  const path = file.replace(/[%\r\n:,]/g, encodeURIComponent);
  const text = message.replace(/[%\r\n]/g, encodeURIComponent);
  return `::${severity} file=${path},line=${line},col=${column},title=${rule}::${text}\n`;
}
