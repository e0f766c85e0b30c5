/** A `${…}` or `%{…}` in a string. */
export interface Template {
  start: number;
  /** Just past the closing brace. */
  end: number;
  /** What stands between the braces, nested templates included. */
  body: string;
}

/** A JavaScript string, in which braces do not count. Its bound keeps the search linear. */
const STRING = /(?<![\w\\])(['"])(?:\\.|(?!\1)[^\\\n]){0,1024}\1/y;

function closingBrace(text: string, opening: number): number {
  let depth = 0;
  for (let index = opening; index < text.length; index++) {
    if (text[index] === "{") depth++;
    else if (text[index] === "}" && --depth === 0) return index;
    else if (text[index] === "'" || text[index] === '"') {
      STRING.lastIndex = index;
      if (STRING.test(text)) index = STRING.lastIndex - 1;
    }
  }
  return -1;
}

/** The outermost templates that start with one of `sigils`. One that is never closed ends the search. */
export function findTemplates(text: string, sigils = "$%"): Template[] {
  const templates: Template[] = [];
  for (let opening = text.indexOf("{", 1); opening > 0; opening = text.indexOf("{", opening + 1)) {
    if (!sigils.includes(text.charAt(opening - 1))) continue;
    const closing = closingBrace(text, opening);
    if (closing < 0) break;
    templates.push({ start: opening - 1, end: closing + 1, body: text.slice(opening + 1, closing) });
    opening = closing;
  }
  return templates;
}

export function replaceTemplates(
  text: string,
  replace: (template: Template) => string,
  sigils?: string,
): string {
  let result = "";
  let position = 0;
  for (const template of findTemplates(text, sigils)) {
    result += text.slice(position, template.start) + replace(template);
    position = template.end;
  }
  return result + text.slice(position);
}
