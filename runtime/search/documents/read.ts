import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { readText } from "../../source/files.ts";
import { importOptional } from "../../support/optional.ts";
import { htmlReader } from "./html.ts";
import { markdownOutline, type Outline, restructuredOutline, withoutFrontMatter } from "./outline.ts";

/** A file's text, with `\n` between lines and a form feed between pages. */
export interface SourceDocument extends Outline {
  text: string;
  /** False when the text was extracted, so that its lines are not the file's. */
  hasLines: boolean;
}

const MAX_BYTES = 100_000_000;
const MARKDOWN = ["md", "markdown", "mdx"];

export function fileTypeOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** Text that both databases store as it is. */
export function storable(text: string): string {
  return Buffer.from(text).toString().replaceAll("\0", "");
}

async function readBinary(path: string): Promise<Buffer> {
  if ((await stat(path)).size <= MAX_BYTES) return readFile(path);
  throw new Error(`It is larger than the limit of ${MAX_BYTES / 1e6} MB.`);
}

async function pdfText(path: string): Promise<string> {
  const { extractText, getDocumentProxy } = await importOptional(
    "Reading PDF",
    ["unpdf"],
    () => import("unpdf"),
  );
  const pdf = await getDocumentProxy(new Uint8Array(await readBinary(path)), {
    verbosity: 0,
    isEvalSupported: false,
  });
  try {
    return (await extractText(pdf)).text.join("\n\f");
  } finally {
    await pdf.destroy();
  }
}

async function docxText(path: string): Promise<string> {
  const [{ default: mammoth }] = await importOptional("Reading DOCX", ["mammoth", "html-to-text"], () =>
    Promise.all([import("mammoth"), import("html-to-text")]),
  );
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  const { value } = await mammoth.convertToHtml({ buffer: await readBinary(path) }, { convertImage });
  return (await htmlReader())(value);
}

async function htmlText(path: string): Promise<string> {
  return (await htmlReader())(await readText(path));
}

const EXTRACTORS = new Map([
  ["pdf", pdfText],
  ["docx", docxText],
  ["html", htmlText],
  ["htm", htmlText],
]);

/** Reads a file by its extension. One that we do not know is read as plain text. */
export async function readDocument(path: string): Promise<SourceDocument> {
  const type = fileTypeOf(path);
  const extract = EXTRACTORS.get(type);
  const text = storable(await (extract ?? readText)(path)).replace(/\r\n?/g, "\n");
  const hasLines = !extract;
  if (type === "rst") return { text, hasLines, ...restructuredOutline(text) };
  const isMarked = MARKDOWN.includes(type) || (extract && type !== "pdf");
  if (!isMarked) return { text, hasLines, headings: [], blocks: [] };
  const body = withoutFrontMatter(text);
  return { text: body, hasLines, ...(await markdownOutline(body)) };
}
