import type { Pom } from "./pom.ts";

/** Each sibling's number, such as `1.2.`. One without a number of its own repeats its parent's. */
export function siblingNumbers(siblings: Pom, parentNumber: string): string[] {
  const anyNumbered = siblings.some((section) => section.numbered);
  let position = 0;
  return siblings.map(({ title, numbered }) => {
    if (!title) return parentNumber;
    position++;
    return anyNumbered && numbered !== false ? `${parentNumber}${position}.` : parentNumber;
  });
}

export function numberedTitle(number: string, title: string): string {
  return number ? `${number} ${title}` : title;
}
