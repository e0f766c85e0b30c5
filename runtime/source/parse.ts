import { readCleanJson, readJson } from "./json.ts";
import { limitFinding, LIMITS } from "./limits.ts";
import { positionFinder, type Position } from "./lines.ts";
import {
  entryAt,
  syntaxFinding,
  Unreadable,
  type Reading,
  type SourceFinding,
  type SourceNode,
  type Span,
} from "./tree.ts";
import { readYaml } from "./yaml.ts";

export interface Source {
  /** Without its byte order mark. Spans count from here. */
  text: string;
  format: "json" | "yaml";
  /** Undefined when the text cannot be read; `findings` then says why. */
  value: unknown;
  /** The `syntax/` and `limit/` errors, each with its position. */
  findings: (SourceFinding & Position)[];
  /** The `syntax/` warnings. */
  doubts: SourceFinding[];
  /** Where a value, or its key, is written. A pointer that leads nowhere gives its nearest ancestor. */
  locate(pointer: string, atKey?: boolean): Position;
  spanOf(pointer: string, atKey?: boolean): Span;
  positionAt(offset: number): Position;
  tree(): SourceNode | undefined;
}

/** The text decides where it can, because the platform never sees a file's name. */
function formatOf(text: string, file = ""): Source["format"] {
  if (/^\s*\/[/*]/.test(text)) return "json";
  if (!/^\s*[{[]/.test(text)) return "yaml";
  const hasBareKey = /^\s*\{\s*[\w#]/.test(text) && !/\.json$/i.test(file);
  return hasBareKey || /\.ya?ml$/i.test(file) ? "yaml" : "json";
}

function read(text: string, format: Source["format"]): Reading {
  if (text.length > LIMITS.characters) return { findings: [limitFinding("size")] };
  const value = /^\s*[{[]/.test(text) ? readCleanJson(text) : undefined;
  if (value !== undefined) return { value, findings: [] };
  return readWithPositions(text, format);
}

function readWithPositions(text: string, format: Source["format"]): Reading {
  try {
    const fence = text.search(/^```/m);
    if (fence >= 0) {
      const message = "A Markdown code fence was left in the document. Remove this line.";
      throw new Unreadable(syntaxFinding("markdown", message), fence, fence + 3);
    }
    const reading = format === "json" ? readJson(text) : readYaml(text);
    return reading.root ? reading : { findings: [syntaxFinding("empty", "The document is empty.")] };
  } catch (error) {
    if (error instanceof Unreadable) return { findings: [error.finding] };
    throw error;
  }
}

/** Parses JSON or YAML. Mistakes in the text are findings, not exceptions. */
export function parseSource(source: string, file?: string): Source {
  // Callers without types pass a Buffer, or nothing.
  const text = String(source ?? "").replace(/^\uFEFF/, "");
  const format = formatOf(text, file);
  const reading = read(text, format);
  const positionAt = positionFinder(text);
  // Clean JSON is read without positions, which most runs never ask for.
  const tree = (): SourceNode | undefined =>
    reading.value === undefined ? undefined : (reading.root ??= readJson(text).root);

  const spanOf = (pointer: string, atKey = false): Span => {
    const root = tree();
    if (!root) return { start: 0, end: 0 };
    const { key, node } = entryAt(root, pointer).entry;
    // An object or list spans many lines, and in YAML starts below the key that names it.
    return key && (atKey || node.entries || node.start === node.end) ? key : node;
  };

  return {
    text,
    format,
    value: reading.value,
    findings: reading.findings.map((finding) => ({ ...finding, ...positionAt(finding.span?.start ?? 0) })),
    doubts: reading.doubts ?? [],
    locate: (pointer, atKey) => positionAt(spanOf(pointer, atKey).start),
    spanOf,
    positionAt,
    tree,
  };
}
