import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { draw } from "../../runtime/graph/draw.ts";
import { diagramOf } from "../../runtime/graph/flow-diagram.ts";
import { Script } from "../../runtime/simulate/script.ts";
import { say } from "../simulate/script.ts";
import { ROOT, runCommand } from "../support/commands.ts";

const scriptOf = (main) => new Script({ sections: Array.isArray(main) ? { main } : main });

/** Each link as "from -label-> to", with a box named by its rows. */
function linksOf(main) {
  const { groups, links } = diagramOf(scriptOf(main).flow);
  const name = ({ rows }) => rows.map(({ head, detail }) => `${head} ${detail}`.trim()).join("; ");
  const names = Object.fromEntries(groups.flatMap(({ boxes }) => boxes.map((box) => [box.id, name(box)])));
  return links.map(({ from, to, label, kind }) => `${names[from]} -${label || kind}-> ${names[to]}`);
}

describe("the diagram", () => {
  it("joins plain steps, and cases that transfer to one place", () => {
    const toSales = [{ transfer: { dest: "sales" } }];
    const main = [
      { answer: {} },
      say("a"),
      { switch: { variable: "v", case: { 1: toSales, one: toSales } } },
    ];
    expect(linksOf({ main, sales: [say("b")] })).toEqual([
      'answer; play "a" -next-> switch v',
      "switch v -1, one-> transfer sales",
      "switch v -no match-> end",
      'transfer sales -jump-> play "b"',
    ]);
  });

  it("follows a subroutine, its on_return and its result", () => {
    const execute = { dest: "sub", on_return: [say("a")], result: [{ when: "ok", then: [{ hangup: {} }] }] };
    expect(linksOf({ main: [{ execute }, say("b")], sub: [say("c")] }).toSorted()).toEqual([
      'execute sub -call-> play "c"',
      'execute sub -next-> play "a"',
      'play "a" -next-> result',
      'result -else-> play "b"',
      "result -ok-> hangup",
    ]);
  });

  it("shows both ways out of a goto, and a target that is missing", () => {
    expect(
      linksOf([{ label: "l" }, { goto: { label: "l", when: "again" } }, { transfer: { dest: "gone" } }]),
    ).toEqual([
      "label l -next-> goto l",
      "goto l -again-> label l",
      "goto l -else-> transfer gone; (not found)",
    ]);
  });

  it("shows an agent's contexts and steps", () => {
    const contexts = {
      default: {
        steps: [
          { name: "a", text: "A" },
          { name: "b", text: "B", valid_steps: ["a"], valid_contexts: ["pay"] },
        ],
      },
      pay: {
        steps: [
          { name: "c", text: "C", functions: ["charge"], end: true },
          { name: "d", text: "D" },
        ],
      },
    };
    expect(linksOf([{ ai: { prompt: { text: "Hi", contexts } } }])).toEqual([
      "ai Hi -call-> a A",
      "a A -next-> b B",
      "b B -next-> a A",
      "b B -jump-> c C; tools charge",
    ]);
  });
});

describe("a script's text stays text", () => {
  const text = '"]|<a href=x>&amp; `$$ *b* _i_ fa:fa-x %%\n\u0000\ud800end direction LR';
  const script = scriptOf({
    main: [{ cond: [{ when: text, then: [say(text)] }] }],
    [text]: [{ [text]: {} }],
  });

  it("in Mermaid", async () => {
    const labels = [...(await draw(script, "mermaid")).matchAll(/"(.*)"/g)]
      .map(([, label]) => label)
      .join(" ");
    expect(labels).toContain("#36;#8203;#36;");
    expect(labels).toContain("#60;a href=x#62;#38;amp#59;");
    expect(labels.replace(/<\/?b>|<br>|#\w+;/g, "")).not.toMatch(/["<>&`$*_:%|\]#;]|direction /);
  });

  it("in SVG", async () => {
    const svg = await draw(script, "svg");
    expect(svg).toContain("&#60;a href=x&#62;&#38;amp;");
    expect(new Set(svg.match(/(?<=<)\w+/g))).toEqual(
      new Set(["svg", "defs", "marker", "path", "rect", "text"]),
    );
    expect(svg.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}]/u);
  });
});

describe("the SVG", () => {
  it("lays out any tangle of jumps", async () => {
    const name = fc.constantFrom("main", "a", "b");
    const { steps } = fc.letrec((tie) => ({
      steps: fc.array(tie("step"), { maxLength: 3 }),
      step: fc.oneof(
        { maxDepth: 3 },
        fc.constant(say("a")),
        name.map((label) => ({ label })),
        name.map((label) => ({ goto: { label, max: 2 } })),
        name.map((dest) => ({ transfer: { dest } })),
        name.map((dest) => ({ execute: { dest } })),
        fc.record({ switch: fc.record({ variable: name, case: fc.dictionary(name, tie("steps")) }) }),
      ),
    }));
    const property = fc.asyncProperty(fc.record({ main: steps, a: steps, b: steps }), async (sections) => {
      expect(await draw(scriptOf(sections), "svg")).not.toMatch(/NaN|undefined|Infinity/);
    });
    await fc.assert(property, { seed: 7, numRuns: 20 });
  });

  it("is refused for a picture that nobody could read", async () => {
    const main = Array.from({ length: 400 }, () => ({ execute: { dest: "main" } }));
    await expect(draw(scriptOf(main), "svg")).rejects.toThrow("Use the mermaid format");
  });
});

describe("swml graph", () => {
  it("gives the picture in the docs; after a change, write its output to docs/menu.svg", async () => {
    const { stdout } = await runCommand("swml", ["graph", "examples/menu.yaml", "--format", "svg"]);
    expect(stdout).toBe(readFileSync(join(ROOT, "docs/menu.svg"), "utf8"));
  });

  it("prints Mermaid by default", async () => {
    const { stdout } = await runCommand("swml", ["graph", "examples/menu.yaml"]);
    expect(stdout).toContain('b2{{"<b>switch</b> prompt_value"}}');
  });

  it("places a syntax error", async () => {
    const outcome = await runCommand("swml", ["graph", "-"], { input: '{\n"sections": ' });
    expect(outcome).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^<stdin>:\d+:\d+: /) });
  });
});
