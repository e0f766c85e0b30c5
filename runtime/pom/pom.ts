/** One section of a Prompt Object Model. */
export interface PomSection {
  readonly title?: string;
  readonly body?: string;
  readonly bullets?: readonly string[];
  readonly subsections?: Pom;
  /** `true` on one section numbers all its siblings, except those that say `false`. */
  readonly numbered?: boolean;
  readonly numberedBullets?: boolean;
}

/** A prompt as sections. Every change returns a new value, so that copies may share it. */
export type Pom = readonly PomSection[];

export type PomAddition = Pick<PomSection, "body" | "bullets" | "subsections">;

/** The first section with this title, depth first. */
export function findSection(pom: Pom, title: string): PomSection | undefined {
  for (const section of pom) {
    const found = section.title === title ? section : findSection(section.subsections ?? [], title);
    if (found) return found;
  }
  return undefined;
}

/** A deep copy in the usual key order, without empty parts. */
export function tidySection(section: PomSection): PomSection {
  const { title, body, bullets, subsections, numbered, numberedBullets } = section;
  const tidy: { -readonly [Key in keyof PomSection]: PomSection[Key] } = {};
  if (title) tidy.title = title;
  if (body) tidy.body = body;
  if (bullets?.length) tidy.bullets = [...bullets];
  if (subsections?.length) tidy.subsections = subsections.map(tidySection);
  if (numbered !== undefined) tidy.numbered = numbered;
  if (numberedBullets) tidy.numberedBullets = true;
  return tidy;
}

export function addSection(pom: Pom, section: PomSection): Pom {
  return [...pom, tidySection(section)];
}

function extended(section: PomSection, { body, bullets = [], subsections = [] }: PomAddition): PomSection {
  return tidySection({
    ...section,
    body: [section.body, body].filter(Boolean).join("\n\n"),
    bullets: [...(section.bullets ?? []), ...bullets],
    subsections: [...(section.subsections ?? []), ...subsections],
  });
}

function extendFirst(pom: Pom, title: string, addition: PomAddition): Pom | undefined {
  for (const [index, section] of pom.entries()) {
    if (section.title === title) return pom.with(index, extended(section, addition));
    const subsections = extendFirst(section.subsections ?? [], title, addition);
    if (subsections) return pom.with(index, { ...section, subsections });
  }
  return undefined;
}

/** Appends a paragraph, bullets or subsections to the first section with this title, or starts one. */
export function addToSection(pom: Pom, title: string, addition: PomAddition): Pom {
  return extendFirst(pom, title, addition) ?? addSection(pom, { title, ...addition });
}

export function addSubsection(pom: Pom, parentTitle: string, subsection: PomSection): Pom {
  return addToSection(pom, parentTitle, { subsections: [subsection] });
}
