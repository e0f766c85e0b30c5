export { addSection, addSubsection, addToSection, findSection } from "./pom.ts";
export type { Pom, PomAddition, PomSection } from "./pom.ts";
export { renderMarkdown } from "./render-markdown.ts";
export { toWirePom } from "./wire.ts";
