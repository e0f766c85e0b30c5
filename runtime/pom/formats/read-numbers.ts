import { siblingNumbers } from "../numbering.ts";
import type { Pom, PomSection } from "../pom.ts";

function without(number: string, title: string): string {
  return number && title.startsWith(`${number} `) ? title.slice(number.length + 1) : title;
}

function ownNumbers(siblings: Pom, parentNumber: string): (string | undefined)[] {
  let position = 0;
  return siblings.map(({ title }) => {
    const number = title && `${parentNumber}${++position}.`;
    return number && title.startsWith(`${number} `) ? number : undefined;
  });
}

/** The `numbered` flags that these titles, as rendered, imply. A number out of sequence is just text. */
export function impliedFlags(siblings: Pom, parentNumber: string): (boolean | undefined)[] {
  const numbers = ownNumbers(siblings, parentNumber);
  const anyNumbered = numbers.some(Boolean);
  return siblings.map(({ title }, index) =>
    anyNumbered && title ? numbers[index] !== undefined : undefined,
  );
}

/** Turns the numbers in rendered titles back into flags, except among siblings that state their flags. */
export function readNumbers(siblings: Pom, stated?: ReadonlySet<PomSection>, parentNumber = ""): Pom {
  const isStated = siblings.some((section) => stated?.has(section));
  const flags = isStated ? siblings.map(({ numbered }) => numbered) : impliedFlags(siblings, parentNumber);
  const flagged = siblings.map((section, index) => ({ ...section, numbered: flags[index] }));
  const numbers = siblingNumbers(flagged, parentNumber);
  return flagged.map((section, index) => ({
    ...section,
    title: section.title && without(numbers[index] ?? "", section.title),
    subsections: section.subsections && readNumbers(section.subsections, stated, numbers[index]),
  }));
}
