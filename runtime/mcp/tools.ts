/** A tool as an MCP server lists it. */
export interface McpTool {
  name: string;
  title?: string;
  description?: string;
  /** A JSON Schema of the arguments. */
  inputSchema: { type: "object"; properties?: Record<string, unknown>; required?: string[] };
  execution?: { taskSupport?: string };
}

export interface McpContent {
  type: string;
  text?: string;
  uri?: string;
  resource?: { uri: string; text?: string };
}

export interface McpToolResult {
  content: McpContent[];
  structuredContent?: unknown;
  /** The tool ran and failed; `content` says why. */
  isError?: boolean;
}

/** All of a result that can be put in words. Images and audio are only named. */
export function resultText({ content, structuredContent }: McpToolResult): string {
  const parts = content.map(
    ({ type, text, uri, resource }) => text ?? resource?.text ?? uri ?? resource?.uri ?? `[${type}]`,
  );
  if (structuredContent !== undefined && !content.some(({ type }) => type === "text")) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join("\n");
}
