import { numberedTitle, siblingNumbers } from "../numbering.ts";
import type { Pom } from "../pom.ts";
import { impliedFlags } from "./read-numbers.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

function textElement(name: string, text: string, attributes = ""): string {
  const code = NOT_XML.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  if (code)
    throw new Error(`XML cannot hold the character U+${code}, in ${JSON.stringify(text.slice(0, 60))}.`);
  const space = text === text.trim() ? "" : ' xml:space="preserve"';
  return `<${name}${attributes}${space}>${text.replace(/[&<>\r]/g, (found) => ENTITIES[found] ?? found)}</${name}>`;
}

export function formatXml(pom: Pom): string {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<prompt>"];
  const write = (siblings: Pom, indent: string, parentNumber: string): void => {
    const numbers = siblingNumbers(siblings, parentNumber);
    const titles = siblings.map(({ title }, index) => ({
      title: title && numberedTitle(numbers[index] ?? "", title),
    }));
    // The flags are written only where the titles alone would read back differently.
    const implied = impliedFlags(titles, parentNumber);
    const stateFlags = siblings.some(({ numbered }, index) => numbered !== implied[index]);
    siblings.forEach(({ body, bullets, subsections, numbered, numberedBullets }, index) => {
      const title = titles[index]?.title;
      lines.push(stateFlags ? `${indent}<section numbered="${numbered ?? "auto"}">` : `${indent}<section>`);
      if (title) lines.push(`${indent}  ${textElement("title", title)}`);
      if (body) lines.push(`${indent}  ${textElement("body", body)}`);
      if (bullets?.length) {
        lines.push(`${indent}  <bullets>`);
        bullets.forEach((bullet, position) => {
          lines.push(
            `${indent}    ${textElement("bullet", bullet, numberedBullets ? ` id="${position + 1}"` : "")}`,
          );
        });
        lines.push(`${indent}  </bullets>`);
      }
      if (subsections?.length) {
        lines.push(`${indent}  <subsections>`);
        write(subsections, `${indent}    `, numbers[index] ?? "");
        lines.push(`${indent}  </subsections>`);
      }
      lines.push(`${indent}</section>`);
    });
  };
  write(pom, "  ", "");
  return `${lines.join("\n")}\n</prompt>\n`;
}
