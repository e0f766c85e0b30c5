import { expect, it } from "vitest";
import { VectorStore } from "../../runtime/orchestration/index.ts";
import { describeModel } from "../support/model.ts";

async function filledStore() {
  const store = new VectorStore();
  await store.addDocument("refunds", "Purchases can be returned within 30 days for a full refund.", {
    page: 4,
  });
  await store.addDocument("hours", "The shop opens at nine and closes at five.");
  await store.addDocument("parking", "There is a free car park behind the building.");
  return store;
}

const ids = async (store: VectorStore, query: string, limit?: number, threshold?: number) =>
  (await store.search(query, limit, threshold)).map((hit) => hit.id);

it("needs no model while it is empty", async () => {
  expect(await new VectorStore({ embeddingModel: "/no/such/folder" }).search("anything")).toEqual([]);
});

describeModel("VectorStore", () => {
  it("finds by meaning, within a limit and a threshold", async () => {
    const store = await filledStore();
    expect(await store.search("How do I get my money back?", 1)).toEqual([
      {
        id: "refunds",
        content: expect.stringContaining("30 days"),
        metadata: { page: 4 },
        score: expect.any(Number),
      },
    ]);
    expect(await ids(store, "Where do I leave my vehicle?", 10, 0.25)).toEqual(["parking"]);
    expect([store.size(), store.dimension, await ids(store, "shop", 0)]).toEqual([3, 384, []]);
  });

  it("replaces, deletes and clears", async () => {
    const store = await filledStore();
    expect([store.delete("refunds"), store.delete("refunds")]).toEqual([true, false]);
    expect((await ids(store, "refund", 10, -Infinity)).toSorted()).toEqual(["hours", "parking"]);
    await store.addDocument("pets", "Dogs are welcome.");
    await store.addDocument("hours", "We bake fresh bread.");
    expect([await ids(store, "puppy", 1), await ids(store, "sourdough loaf", 1), store.size()]).toEqual([
      ["pets"],
      ["hours"],
      3,
    ]);
    store.clear();
    expect([store.size(), await ids(store, "puppy")]).toEqual([0, []]);
  });

  it("applies overlapping calls in their order", async () => {
    const store = new VectorStore();
    const adding = [
      store.addDocument("a", "old text ".repeat(400)),
      store.addDocument("a", "new"),
      store.addDocument("b", "gone"),
    ];
    store.delete("b");
    await Promise.all(adding);
    expect(await store.search("new", 10, -1)).toMatchObject([{ id: "a", content: "new" }]);
  });

  it("refuses a model of another dimension", async () => {
    await expect(
      new VectorStore({ embeddingModel: "mini", dimension: 768 }).addDocument("a", "x"),
    ).rejects.toThrow("dimension 384, not 768");
  });
});
