import { importSearchPeer } from "../peers.ts";

/** A heading. Its lines count from 0, and `endLine` is the first after it. */
export interface Heading {
  level: number;
  title: string;
  line: number;
  endLine: number;
}

/** The structure of a text: its headings, and the lines on which its other blocks start. */
export interface Outline {
  headings: Heading[];
  blocks: { line: number; codeLanguage?: string }[];
}

const FRONT_MATTER = /^---\n[\w-]+:[^]*?\n---(?=\n)/;

/** Front matter is for a site's tools, not for callers. Its title and description stay, on their own lines. */
export function withoutFrontMatter(text: string): string {
  const kept = (line: string): string => /^(?:title|description): *["']?(.{2,}?)["']?$/.exec(line)?.[1] ?? "";
  return text.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, kept));
}

export async function markdownOutline(text: string): Promise<Outline> {
  const { default: MarkdownIt } = await importSearchPeer(() => import("markdown-it"));
  const parser = new MarkdownIt().disable(["inline", "linkify", "replacements", "smartquotes", "text_join"]);
  const tokens = parser.parse(text, {});
  const outline: Outline = { headings: [], blocks: [] };
  tokens.forEach(({ type, level, map, tag, info }, at) => {
    if (!map || (level > 0 && type !== "fence")) return;
    const [line, endLine] = map;
    if (type === "heading_open") {
      outline.headings.push({ level: Number(tag[1]), title: tokens[at + 1]?.content ?? "", line, endLine });
    } else
      outline.blocks.push({ line, codeLanguage: type === "fence" ? info.trim().split(/\s/)[0] : undefined });
  });
  return outline;
}

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;

/** In reStructuredText any punctuation underlines a title, and each new style is one level deeper. */
export function restructuredOutline(text: string): Outline {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const styles: string[] = [];
  const outline: Outline = { headings: [], blocks: [] };
  for (let line = 0; line < lines.length; line++) {
    const [above = "", title = "", below = ""] = [lines[line - 1], lines[line], lines[line + 1]];
    const overlined = above === below;
    const standsAlone = overlined || (above === "" && /^\S/.test(title));
    if (title && standsAlone && ADORNMENT.test(below) && !ADORNMENT.test(title)) {
      const style = `${below[0]}${overlined}`;
      const level = styles.indexOf(style) + 1 || styles.push(style);
      outline.headings.push({
        level,
        title: title.trim(),
        line: overlined ? line - 1 : line,
        endLine: line + 2,
      });
    } else if (above === "" && /^\S/.test(title)) outline.blocks.push({ line });
  }
  return outline;
}
