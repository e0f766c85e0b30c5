import fc from "fast-check";
import { expect, it } from "vitest";
import { formatPom, parsePom } from "../../runtime/pom/formats/convert.ts";
import { tidySection } from "../../runtime/pom/pom.ts";

const RUNS = { seed: 20, numRuns: 400 };

// prettier-ignore
const PIECES = [
  "word", "é😀", " ", "    ", "\n", "\n\n", "# ", "## ", "#", "- ", "-", "* ", "+ ", "1. ", "2. ", "1.1. ", "1) ", "\\",
  "```", "~~~", "---", "===", "> ", "<div>", "<!--", "-->", "&amp;", "&", "]]>", "[a]: b", "[ ] ", "|", "no", "12:30",
  "key: ", "'", '"', "${x}", "**", "_",
];

function textFrom(pieces) {
  return fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 7 }).map((parts) => parts.join(""));
}

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });

function poms({ title, body, bullet, flags }, depth = 2) {
  const section = fc
    .record({
      title,
      body: maybe(body),
      bullets: fc.array(bullet, { maxLength: 3 }),
      numberedBullets: fc.boolean(),
      numbered: maybe(fc.boolean()),
      subsections: depth ? poms({ title, body, bullet, flags }, depth - 1) : fc.constant([]),
    })
    .map((made) => ({ ...made, numberedBullets: made.numberedBullets && made.bullets.length > 0 }));
  return fc.array(section, { maxLength: 3 }).map((siblings) => flags(siblings).map(tidySection));
}

async function expectRoundTrip(format, arbitrary) {
  const property = fc.asyncProperty(arbitrary, async (pom) => {
    expect(await parsePom(await formatPom(pom, format), format)).toEqual(pom);
  });
  await fc.assert(property, RUNS);
}

it.each(["json", "yaml", "xml"])("any POM survives %s", async (format) => {
  const text = fc.oneof(textFrom([...PIECES, "\t", "\r", "\r\n", "\u00a0"]), fc.string({ unit: "grapheme" }));
  await expectRoundTrip(format, poms({ title: maybe(text), body: text, bullet: text, flags: (all) => all }));
});

it("a POM survives Markdown, as far as Markdown can express it", async () => {
  const trimmed = (text) => text.replace(/ +$/gm, "").trim() || "word";
  const body = textFrom(PIECES).map(trimmed);
  const title = textFrom(PIECES.filter((piece) => !piece.includes("\n"))).map(trimmed);
  // Markdown shows whether a section has a number, not which flag gave it one.
  const flags = (siblings) => {
    const any = siblings.some(({ numbered }) => numbered);
    return siblings.map((section) => ({
      ...section,
      numbered: any ? section.numbered !== false : undefined,
    }));
  };
  const preamble = fc.array(
    body.map((text) => ({ body: text })),
    { maxLength: 1 },
  );
  const titled = poms({ title, body, bullet: body, flags });
  await expectRoundTrip(
    "md",
    fc.tuple(preamble, titled).map(([first, rest]) => [...first, ...rest]),
  );
});
