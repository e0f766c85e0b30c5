import manifest from "../../../package.json" with { type: "json" };
import type { Diagnostic } from "../finding.ts";

/** A SARIF 2.1.0 log. `uriOf` turns a diagnostic's file into a URI reference. */
export function sarifLog(diagnostics: readonly Diagnostic[], uriOf: (file: string) => string): object {
  const ids = [...new Set(diagnostics.map(({ rule }) => rule))];
  const results = diagnostics.map(({ rule, severity, message, pointer, file = "", line, column }) => ({
    ruleId: rule,
    ruleIndex: ids.indexOf(rule),
    level: severity,
    // SARIF reads `{0}` as a placeholder, and has braces doubled to mean themselves.
    message: { text: message.replace(/[{}]/g, "$&$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
    properties: { pointer },
  }));
  const driver = { name: manifest.name, version: manifest.version, rules: ids.map((id) => ({ id })) };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
}
