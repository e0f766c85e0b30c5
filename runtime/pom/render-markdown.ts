import { numberedTitle, siblingNumbers } from "./numbering.ts";
import type { Pom } from "./pom.ts";

export type EscapeText = (text: string, place: "title" | "body" | "bullet") => string;

/** The prompt as Markdown, with headings from `##`. Text is written as it is, unless `escape` is given. */
export function renderMarkdown(pom: Pom, escape: EscapeText = (text) => text): string {
  const blocks: string[] = [];
  const write = (siblings: Pom, hashes: string, parentNumber: string): void => {
    const numbers = siblingNumbers(siblings, parentNumber);
    siblings.forEach(({ title, body, bullets, subsections, numberedBullets }, index) => {
      const number = numbers[index] ?? "";
      if (title) blocks.push(`${hashes} ${numberedTitle(number, escape(title, "title"))}\n`);
      if (body) blocks.push(`${escape(body, "body")}\n`);
      if (bullets?.length) {
        const items = bullets.map((bullet, position) => {
          const marker = numberedBullets ? `${position + 1}. ` : "- ";
          const text = escape(bullet, "bullet").replace(/\n(?=[^\n])/g, `\n${" ".repeat(marker.length)}`);
          return `${marker}${text}\n`;
        });
        blocks.push(items.join(""));
      }
      if (subsections) write(subsections, title ? `${hashes}#` : hashes, number);
    });
  };
  write(pom, "##", "");
  return blocks.join("\n");
}
