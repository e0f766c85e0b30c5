import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { formatPom, parsePom } from "../../runtime/pom/formats/convert.ts";
import { runCommand, scratchFolder } from "../support/commands.ts";

const POM = [{ title: "Q&A: rules", body: "Say <less>.", bullets: ["no"], numberedBullets: true }];
const XML = `<?xml version="1.0" encoding="UTF-8"?>
<prompt>
  <section>
    <title>Q&amp;A: rules</title>
    <body>Say &lt;less&gt;.</body>
    <bullets>
      <bullet id="1">no</bullet>
    </bullets>
  </section>
</prompt>
`;
const TEXTS = {
  md: "## Q&A: rules\n\nSay <less>.\n\n1. no\n",
  xml: XML,
  json: `${JSON.stringify(POM, null, 2)}\n`,
  yaml: '- title: "Q&A: rules"\n  body: Say <less>.\n  bullets:\n    - "no"\n  numberedBullets: true\n',
};

it.each(Object.keys(TEXTS))(
  "reads %s as Windows saves it, by its text alone, and writes each format",
  async (from) => {
    const input = `\uFEFF${TEXTS[from].replaceAll("\n", "\r\n")}`;
    for (const [to, expected] of Object.entries(TEXTS)) {
      expect(await runCommand("pom-tool", ["-", "--output", to], { input })).toEqual({
        code: 0,
        stdout: expected,
        stderr: "",
      });
    }
  },
);

it("reads Markdown as people write it", async () => {
  const text =
    "---\nauthor: me\n---\nRole\n====\nUse: \n\n```sh\n# no heading\n```\n\n### 2024. A year ###\n* one\n  more\n\n* two\n  * nested\n";
  expect(await parsePom(text, "md")).toEqual([
    {
      title: "Role",
      body: "Use:\n\n```sh\n# no heading\n```",
      subsections: [{ title: "2024. A year", bullets: ["one\nmore", "two\n* nested"] }],
    },
  ]);
});

it("escapes only the Markdown that would read back as structure", async () => {
  const pom = [
    { title: "A", body: "**Bold**\n\n> quote" },
    { title: "1. B", body: "# Not a section" },
  ];
  expect(await formatPom(pom, "md")).toBe("## A\n\n**Bold**\n\n> quote\n\n## 1\\. B\n\n\\# Not a section\n");
});

it("keeps sections that nest deeper than six headings", async () => {
  const deep = [1, 2, 3, 4, 5, 6, 7].reduce(
    (inner, level) => [{ title: `L${level}`, subsections: inner }],
    [{ title: "End" }],
  );
  expect(await parsePom(await formatPom(deep, "md"), "md")).toEqual(deep);
});

it("merges under a title that holds a colon, and replaces a file only with --force", async () => {
  const cwd = scratchFolder({ "a.xml": XML, "b.md": "# Extra\nMore.", "out.json": "mine" });
  const args = ["a.xml", "--merge_pom", "Q&A: rules:b.md", "--outfile", "out.json"];
  const written = () => readFileSync(join(cwd, "out.json"), "utf8");

  expect(await runCommand("pom-tool", args, { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(written()).toBe("mine");
  await runCommand("pom-tool", [...args, "--force"], { cwd });
  expect(JSON.parse(written())).toEqual([{ ...POM[0], subsections: [{ title: "Extra", body: "More." }] }]);

  const typo = await runCommand("pom-tool", ["b.md", "--merge_pom", "Extar:a.xml"], { cwd });
  expect(typo.stderr).toBe('pom-tool: No section is titled "Extar". Did you mean "Extra"?\n');
});

it.each([
  ["yaml", "- title: A\n  bulets: [x]", 'A section has no "bulets". Did you mean "bullets"? (line 2)'],
  ["yaml", "- title: A\n  bullets:\n    - Note: x", "A bullet must be text; put it in quotes. (line 3)"],
  ["json", '{"title": "A"}', "A POM is a list of sections."],
  ["xml", "<prompt>\n<section><body>a <b>c</b></body></section></prompt>", "&lt;b&gt; (line 2)"],
  ["xml", "<prompt><section><titel/></section></prompt>", "not <titel>"],
  ["xml", "<prompt><section><body>a & b</body></section></prompt>", "line 1"],
  ["xml", `<prompt>${"<section><subsections>".repeat(50_000)}`, "nested more than 32 deep"],
  [
    "md",
    Array.from({ length: 40 }, (_, level) => `${"#".repeat(level + 1)} a\n\n`).join(""),
    "nested more than",
  ],
  ["md", ">".repeat(50_000), "nested more than"],
])("explains bad %s (%#)", async (format, text, message) => {
  await expect(parsePom(text, format)).rejects.toThrow(message);
});

it("refuses an empty file", async () => {
  expect(await runCommand("pom-tool", ["-"], { input: "\n" })).toMatchObject({
    code: 1,
    stderr: "pom-tool: <stdin> is empty.\n",
  });
});

it("refuses to write what XML cannot hold", async () => {
  await expect(formatPom([{ body: "a\u0007" }], "xml")).rejects.toThrow("U+0007");
});
