import { expect, it } from "vitest";
import { localApi } from "../datamap/local-api.ts";
import { printed } from "./run.ts";

const ITEMS = ["Returns", "Refunds", "Repairs"].map((title) => ({
  title,
  summary: `About ${title.toLowerCase()}`,
}));

function answer({ url }) {
  if (url.includes("down")) return { status: 503 };
  if (url.includes("404")) return { json: { error: "Unknown" } };
  if (url.startsWith("/people")) return { json: { name: 'Ada "Al" Byron', status: "active" } };
  if (url.startsWith("/sky")) return { json: { current: { condition: { text: "Clear" }, temp_f: 71 } } };
  return { json: { results: ITEMS } };
}

it.each([
  [["sky", "--place", "St. John's & Co", "--units", "celsius"], "In St. John's & Co: Clear, 71F"],
  [["articles", "--query", "re"], "Returns: About returns\nRefunds: About refunds"],
  [["person", "--id", "7"], 'Ada "Al" Byron is active'],
  [["person", "--id", "404"], "Nobody has the id 404"],
  [["person", "--id", "down"], "Nobody has the id down"],
  [["player", "--command", "PLAY it"], "Playing"],
  [["player", "--command", "dance"], "I cannot dance"],
])("%j says what its author meant", async (args, sentence) => {
  const env = { API: (await localApi(answer)).url };
  const { response } = await printed(["test/swaig-test/fixtures/data-maps.mjs", "--exec", ...args], { env });
  expect(response.trim()).toBe(sentence);
});
