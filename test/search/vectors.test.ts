import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestRows, loadEmbedder, VectorTable } from "../../runtime/search/index.ts";
import { dot } from "../../runtime/search/vector-table.ts";
import { describeModel } from "../support/model.ts";

describe("VectorTable", () => {
  const vector = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 5, maxLength: 5 });

  it("gives the cosine with every row, however many there are", () => {
    const property = fc.property(fc.array(vector, { maxLength: 40, size: "max" }), vector, (rows, query) => {
      const table = new VectorTable(5);
      for (const row of rows) table.add(row);
      const cosines = rows.map((row) => dot(row, query) / Math.hypot(...row) / Math.hypot(...query) || 0);
      expect([...table.similarities(query)]).toEqual(cosines.map((cosine) => expect.closeTo(cosine, 5)));
    });
    fc.assert(property, { seed: 1 });
  });

  it("refuses a vector of another size", () => {
    expect(() => new VectorTable(3).add([1, 2])).toThrow("3 dimensions, not 2");
  });

  it("picks the same best rows as a full sort", () => {
    const scores = fc.array(fc.oneof(fc.nat(9), fc.constant(-Infinity)), { maxLength: 60, size: "max" });
    const property = fc.property(scores, fc.nat(8), (values, count) => {
      const rows = [...values.keys()].filter((row) => values[row]! >= 0);
      expect(bestRows(values, count)).toEqual(rows.sort((a, b) => values[b]! - values[a]!).slice(0, count));
    });
    fc.assert(property, { seed: 1 });
  });
});

describeModel("the default embedder", () => {
  it("puts like meanings together", async () => {
    const texts = ["How do I get my money back?", "Refunds take five days.", "The shop opens at nine."];
    const [question, answer, other] = await (await loadEmbedder()).embed(texts);
    expect(question).toHaveLength(384);
    expect(dot(question!, answer!)).toBeGreaterThan(dot(question!, other!) + 0.2);
  });

  it("reads a long text to its end", async () => {
    const start = "The committee met and approved the minutes of its last meeting. ".repeat(30);
    const end = "Penguins dive for fish in the Antarctic ocean. ".repeat(20);
    const [topic, without, withEnd] = await (await loadEmbedder()).embed(["penguins", start, start + end]);
    expect(dot(topic!, withEnd!)).toBeGreaterThan(dot(topic!, without!) + 0.2);
  });
});
