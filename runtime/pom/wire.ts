import type { Pom, PomSection } from "./pom.ts";

type WireSection = {
  title?: string;
  subsections?: WireSection[];
  numbered?: boolean;
  numberedBullets?: boolean;
} & ({ body: string; bullets?: string[] } | { bullets: string[] });

function toWireSection(section: PomSection): WireSection {
  const { title, body, bullets, subsections, numbered, numberedBullets } = section;
  const heading = title ? { title } : {};
  // The platform wants a body or bullets even of a section that only holds subsections.
  const wire: WireSection = bullets?.length
    ? { ...heading, ...(body && { body }), bullets: [...bullets] }
    : { ...heading, body: body ?? "" };
  if (subsections?.length) wire.subsections = toWirePom(subsections);
  if (numbered !== undefined) wire.numbered = numbered;
  if (numberedBullets) wire.numberedBullets = true;
  return wire;
}

/** The value of a `pom` field in SWML. */
export function toWirePom(pom: Pom): WireSection[] {
  return pom.map(toWireSection);
}
