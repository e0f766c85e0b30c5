import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { passagesOf } from "../../runtime/search/chunking/passages.ts";
import { type ChunkSettings, chunkSettings, STRATEGIES } from "../../runtime/search/chunking/settings.ts";
import { markdownOutline } from "../../runtime/search/documents/outline.ts";
import { readDocument } from "../../runtime/search/documents/read.ts";
import { loadEmbedder } from "../../runtime/search/index.ts";
import { scratchFolder } from "../support/commands.ts";
import { describeModel } from "../support/model.ts";
import { wordEmbedder } from "./word-embedder.ts";

async function cut(text: string, settings: Partial<ChunkSettings>, embedder = wordEmbedder()) {
  return passagesOf(
    { text, hasLines: true, ...(await markdownOutline(text)) },
    chunkSettings(settings),
    embedder,
  );
}

async function read(name: string, content: string | Buffer, settings: Partial<ChunkSettings> = {}) {
  const document = await readDocument(join(scratchFolder({ [name]: content }), name));
  const passages = await passagesOf(document, chunkSettings(settings), wordEmbedder());
  return passages.map(({ section, content: text }) => [section, text]);
}

function pdfOf(pages: string[]) {
  const font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const objects = pages.map((text, n) => {
    const stream = `BT /F 12 Tf 72 700 Td (${text}) Tj ET`;
    return `${3 + 2 * n} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${4 + 2 * n} 0 R${font}>>endobj
${4 + 2 * n} 0 obj<</Length ${stream.length}>>stream\n${stream}\nendstream endobj`;
  });
  const kids = pages.map((_, n) => `${3 + 2 * n} 0 R`).join(" ");
  return `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[${kids}]/Count ${pages.length}>>endobj\n${objects.join("\n")}\ntrailer<</Root 1 0 R>>`;
}

describe("chunking", () => {
  it.each<[Partial<ChunkSettings>, string, string[]]>([
    [{ maxSentencesPerChunk: 3 }, "One. Two. Three. Four. Five.", ["One. Two. Three.", "Three. Four. Five."]],
    [
      { maxSentencesPerChunk: 1 },
      "Ask Dr. Lee for\nv1.2 now. Pay $3.50.\n\nEnd",
      ["Ask Dr. Lee for\nv1.2 now.", "Pay $3.50.", "End"],
    ],
    [
      { maxSentencesPerChunk: 1 },
      "Do:\n1. Wash up\n2. Dry\n- Rest",
      ["Do:", "1. Wash up", "2. Dry", "- Rest"],
    ],
    [{ maxSentencesPerChunk: 1, splitNewlines: 1 }, "red\ngreen", ["red", "green"]],
    [{ maxSentencesPerChunk: 1 }, "你好。再见。", ["你好。", "再见。"]],
    [{ chunkingStrategy: "sliding", chunkSize: 3, overlapSize: 1 }, "a b c d e f", ["a b c", "c d e", "e f"]],
    [{ chunkingStrategy: "paragraph" }, "a\nb\n \nc", ["a\nb", "c"]],
    [{ chunkingStrategy: "page" }, "a\fb\n\nc", ["a", "b\n\nc"]],
    [{ chunkingStrategy: "page" }, "Page 1\na\nPage 2\nb", ["Page 1\na", "Page 2\nb"]],
    [
      { chunkingStrategy: "topic" },
      "Cats purr. Cats nap. Cats purr, nap. Tax is due. Pay tax.",
      ["Cats purr. Cats nap. Cats purr, nap.", "Tax is due. Pay tax."],
    ],
    [
      { chunkingStrategy: "qa" },
      "Intro.\n\nOpen late?\n\nNo. Never.\n\nQ: Parking\n\nA: Yes.",
      ["Intro.", "Open late?\n\nNo. Never.", "Q: Parking\n\nA: Yes."],
    ],
  ])("%j cuts %j", async (settings, text, expected) => {
    expect((await cut(text, settings)).map((passage) => passage.content)).toEqual(expected);
  });

  it("cuts Markdown at headings and between blocks, never in code", async () => {
    const text = "Before.\n\n\n# A\n## B\n\nSome prose here.\n\n```py\n# no heading\n\nrun()\n```\n\nC\n-\n";
    expect(await cut(text, { chunkingStrategy: "markdown", chunkSize: 2 })).toMatchObject([
      { section: "Section 1", content: "Before." },
      { section: "A > B", content: "## B\n\nSome prose here.", startLine: 5, endLine: 7, tags: [] },
      {
        startLine: 9,
        endLine: 13,
        tags: ["code", "code:py"],
        metadata: { h1: "A", h2: "B", has_code: true },
      },
      { section: "A > C" },
    ]);
  });

  it("takes JSON chunks as given, and says what is wrong with others", async () => {
    const chunks = [{ content: "Text", tags: ["a"], metadata: { section: "S", tags: ["b"], price: 3 } }];
    const json = { chunkingStrategy: "json" } as const;
    expect(await cut(JSON.stringify({ chunks }), json)).toMatchObject([
      { content: "Text", section: "S", tags: ["a", "b"], metadata: { price: 3 } },
    ]);
    await expect(cut('{"chunks": [{"text": "x"}]}', json)).rejects.toThrow("chunk 1 has no content");
  });

  it.each(STRATEGIES.filter((name) => name !== "json"))(
    "%s loses no word, and bounds its chunks",
    async (chunkingStrategy) => {
      const joint = fc.constantFrom(
        " ",
        ". ",
        "? ",
        "\n",
        "\n\n",
        "\n# ",
        "\n## ",
        "\n- ",
        "\n```\n",
        "\f",
        "\n===\n",
        ` ${"😀".repeat(4500)} `,
      );
      const property = fc.asyncProperty(fc.array(joint, { maxLength: 30, size: "max" }), async (joints) => {
        const words = joints.map((_, n) => `W${n}x`);
        const passages = await cut(joints.map((text, n) => words[n] + text).join(""), {
          chunkingStrategy,
          chunkSize: 4,
        });
        const kept = passages.map(({ heading, content }) => `${heading} ${content}`).join(" ");
        expect(words.filter((word) => !kept.includes(word))).toEqual([]);
        expect(passages.filter(({ content }) => content.length > 8000 || !content.isWellFormed())).toEqual(
          [],
        );
      });
      await fc.assert(property, { seed: 1, numRuns: 40 });
    },
  );
});

describeModel("semantic chunking", () => {
  it("cuts where the meaning turns", async () => {
    const [cats, tax] = [
      "Cats purr. Kittens purr too. A happy cat purrs.",
      "Income tax is due in April. File your tax return by April.",
    ];
    const passages = await cut(`${cats} ${tax}`, { chunkingStrategy: "semantic" }, await loadEmbedder());
    expect(passages.map((passage) => passage.content)).toEqual([cats, tax]);
  });
});

describe("reading", () => {
  it("Markdown saved on Windows", async () => {
    expect(await read("A.MD", "\ufeff# Title\r\n\r\nOne\r\ntwo.\r\n")).toEqual([["Title", "One\ntwo."]]);
  });

  it("reStructuredText", async () => {
    const text = "=====\nGuide\n=====\n\nIntro.\n\nSetup\n~~~~~\nInstall it.\n\nUse\n~~~\n\nRun it.\n";
    expect(await read("a.rst", text)).toEqual([
      ["Guide", "Intro."],
      ["Guide > Setup", "Install it."],
      ["Guide > Use", "Run it."],
    ]);
  });

  it("HTML", async () => {
    const html =
      "<title>T</title><style>p{}</style><nav>Menu</nav><h1>Fish &amp; <i>chips</i></h1><p>See <a href=/x>prices</a>.<table><tr><td>Cod<td>9</table>";
    expect(await read("a.html", html)).toEqual([["Fish & chips", "See prices.\n\n| Cod | 9"]]);
  });

  it("PDF, by page", async () => {
    const pages = await read("a.pdf", pdfOf(["First page", "", "Third page"]), { chunkingStrategy: "page" });
    expect(pages).toEqual([
      ["Page 1", "First page"],
      ["Page 3", "Third page"],
    ]);
  });

  it("DOCX", async () => {
    const { text, headings } = await readDocument(join(import.meta.dirname, "fixtures/warranty.docx"));
    expect(text).toBe("# Warranty\n\nParts & labour are covered.\n\n| Boiler | 5 years");
    expect(headings).toMatchObject([{ title: "Warranty" }]);
  });
});

it("keeps only the title and description of front matter", async () => {
  const text = '---\ntitle: "Refunds"\ninternal_note: draft\n---\n# Terms\nThirty days.\n';
  expect((await read("a.md", text)).map(([, content]) => content)).toEqual(["Refunds", "Thirty days."]);
});
