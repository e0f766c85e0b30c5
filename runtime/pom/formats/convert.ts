import { displayName, readText } from "../../source/files.ts";
import { messageOf } from "../../support/errors.ts";
import { own } from "../../support/objects.ts";
import type { Pom } from "../pom.ts";
import { checkDepth } from "./limits.ts";

export const POM_FORMATS = ["md", "xml", "json", "yaml"] as const;
export type PomFormat = (typeof POM_FORMATS)[number];

const EXTENSIONS: Record<string, PomFormat> = {
  md: "md",
  markdown: "md",
  xml: "xml",
  json: "json",
  yaml: "yaml",
  yml: "yaml",
};

export function formatOfName(file: string): PomFormat | undefined {
  return own(EXTENSIONS, /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? "");
}

function formatOfText(text: string): PomFormat {
  if (/^\s*<(\?xml|prompt)\b/.test(text)) return "xml";
  if (/^\s*(\[\s*[{\]]|\{\s*")/.test(text)) return "json";
  const firstLine = /^(?!#|---)\S.*/m.exec(text)?.[0] ?? "";
  const startsSection = /^-( +(title|body|bullets|subsections|numbered\w*):| *$)/.test(firstLine);
  return startsSection ? "yaml" : "md";
}

/** Each format's parser is loaded only when it is needed. */
async function parseAs(text: string, format: PomFormat): Promise<Pom> {
  if (format === "md") return (await import("./read-markdown.ts")).parseMarkdown(text);
  if (format === "xml") return (await import("./read-xml.ts")).parseXml(text);
  return (await import("./read-data.ts")).parseData(text, `.${format}`);
}

export function parsePom(text: string, format = formatOfText(text)): Promise<Pom> {
  return parseAs(text, format).catch((error: unknown) => {
    // The parsers recurse, so they meet absurd nesting before our own check does.
    if (error instanceof RangeError) checkDepth(Infinity);
    throw error;
  });
}

export async function formatPom(pom: Pom, format: PomFormat): Promise<string> {
  if (format === "md") return (await import("./write-markdown.ts")).formatMarkdown(pom);
  if (format === "xml") return (await import("./write-xml.ts")).formatXml(pom);
  if (format === "json") return `${JSON.stringify(pom, null, 2)}\n`;
  return (await import("./write-yaml.ts")).formatYaml(pom);
}

export async function readPom(file: string, format = formatOfName(file)): Promise<Pom> {
  const text = await readText(file);
  if (!text.trim()) throw new Error(`${displayName(file)} is empty.`);
  try {
    return await parsePom(text, format);
  } catch (cause) {
    throw new Error(`${displayName(file)}: ${messageOf(cause)}`, { cause });
  }
}
