import { parseXml as parseDocument, XmlElement, XmlText } from "@rgrove/parse-xml";
import { tidySection, type Pom, type PomSection } from "../pom.ts";
import { checkDepth } from "./limits.ts";
import { readNumbers } from "./read-numbers.ts";

const FLAGS: Record<string, boolean | undefined> = { true: true, false: false };

export function parseXml(text: string): Pom {
  const stated = new Set<PomSection>();

  function fail(node: { start: number }, message: string): never {
    throw new Error(`${message} (line ${text.slice(0, node.start).split("\n").length})`);
  }

  function childrenOf(parent: XmlElement | undefined, names: readonly string[]): XmlElement[] {
    const wanted = (): string =>
      `<${parent?.name}> holds only ${names.map((name) => `<${name}>`).join(", ")}`;
    for (const node of parent?.children ?? []) {
      if (node instanceof XmlText && node.text.trim()) fail(node, `${wanted()}, not text`);
      if (node instanceof XmlElement && !names.includes(node.name))
        fail(node, `${wanted()}, not <${node.name}>`);
    }
    return parent?.children.filter((node) => node instanceof XmlElement) ?? [];
  }

  function textOf(element: XmlElement): string {
    const tag = element.children.find((node) => node instanceof XmlElement);
    if (tag) fail(tag, `<${element.name}> holds only text; write <${tag.name}> as &lt;${tag.name}&gt;`);
    if (element.attributes["xml:space"] === "preserve") return element.text;
    // Text that starts on a line of its own is indented with its tags.
    const indent = /^\n[ \t]*/.exec(element.text)?.[0] ?? "\n";
    return element.text.replaceAll(indent, "\n").trim();
  }

  function sectionOf(element: XmlElement, depth: number): PomSection {
    checkDepth(depth);
    const parts: Record<string, XmlElement> = {};
    for (const part of childrenOf(element, ["title", "body", "bullets", "subsections"])) {
      if (parts[part.name]) fail(part, `A section has one <${part.name}>, and this is its second`);
      parts[part.name] = part;
    }
    const bullets = childrenOf(parts.bullets, ["bullet"]);
    const { numbered } = element.attributes;
    if (numbered !== undefined && !["true", "false", "auto"].includes(numbered)) {
      fail(element, `"numbered" takes true, false or auto`);
    }
    const section: PomSection = {
      title: parts.title && textOf(parts.title),
      body: parts.body && textOf(parts.body),
      bullets: bullets.map(textOf),
      subsections: childrenOf(parts.subsections, ["section"]).map((child) => sectionOf(child, depth + 1)),
      numbered: FLAGS[numbered ?? "auto"],
      numberedBullets: bullets.some(({ attributes }) => attributes.id !== undefined),
    };
    if (numbered !== undefined) stated.add(section);
    return section;
  }

  const { root } = parseDocument(text, { includeOffsets: true });
  if (root?.name !== "prompt") throw new Error(`The root element is <prompt>, not <${root?.name}>.`);
  const sections = childrenOf(root, ["section"]).map((element) => sectionOf(element, 1));
  return readNumbers(sections, stated).map(tidySection);
}
