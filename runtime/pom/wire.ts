import type { POM } from "../../generated/calling/types.ts";
import type { Pom, PomSection } from "./pom.ts";

function toWireSection(section: PomSection): POM {
  const { title, body, bullets, subsections, numbered, numberedBullets } = section;
  const heading = title ? { title } : {};
  // The platform wants a body or bullets even of a section that only holds subsections.
  const wire: POM = bullets?.length
    ? { ...heading, ...(body && { body }), bullets: [...bullets] }
    : { ...heading, body: body ?? "" };
  if (subsections?.length) wire.subsections = toWirePom(subsections);
  if (numbered !== undefined) wire.numbered = numbered;
  if (numberedBullets) wire.numberedBullets = true;
  return wire;
}

/** The value of a `pom` field in SWML. */
export function toWirePom(pom: Pom): POM[] {
  return pom.map(toWireSection);
}
