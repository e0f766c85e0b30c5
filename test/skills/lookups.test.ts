import { describe, expect, it } from "vitest";
import { simulateDataMap } from "../../runtime/datamap/simulate.ts";
import { validate } from "../../runtime/validate/validate.ts";
import { agentWith, json, type Reply, standIn } from "./stand-in.ts";

const KEY = "s3cr3t/k3y";
const basic = (user: string) => `Basic ${btoa(`${user}:${KEY}`)}`;
const QUERY = 'opening "hours" & $&';
const web = { skill: "web_search", tool: "web_search" };

const SERVICES = [
  {
    name: "Google",
    ...web,
    params: (base_url) => ({ base_url, snippets_only: true }),
    env: { GOOGLE_SEARCH_API_KEY: KEY, GOOGLE_SEARCH_ENGINE_ID: "engine" },
    found: { items: [{ title: "Shop", link: "https://shop.test/", snippet: "Nine to six" }] },
    empty: { searchInformation: { totalResults: "0" } },
    sent: { path: "/customsearch/v1", query: { key: KEY, cx: "engine", q: QUERY, num: "3" } },
  },
  {
    name: "Brave",
    ...web,
    params: (base_url) => ({ base_url, snippets_only: true }),
    env: { BRAVE_SEARCH_API_KEY: `${KEY}\n` },
    found: {
      type: "search",
      web: { results: [{ title: "Shop", url: "https://shop.test/", description: "Nine to six" }] },
    },
    empty: { type: "search" },
    sent: {
      path: "/res/v1/web/search",
      query: { q: QUERY, count: "3" },
      headers: { "x-subscription-token": KEY },
    },
  },
  {
    name: "SearXNG",
    ...web,
    params: (url) => ({
      provider: "searxng",
      base_url: `${url.replace("//", `//me:${encodeURIComponent(KEY)}@`)}/sx/`,
      snippets_only: true,
    }),
    found: { results: [{ title: "Shop", url: "https://shop.test/", content: "Nine to six" }] },
    empty: { results: [] },
    sent: {
      path: "/sx/search",
      query: { q: QUERY, format: "json" },
      headers: { authorization: basic("me") },
    },
  },
  {
    name: "DataSphere",
    skill: "datasphere",
    tool: "search_knowledge",
    params: (base_url) => ({ base_url, tags: ["HR"], document_id: "menu" }),
    env: { DATASPHERE_PROJECT_ID: "project", DATASPHERE_TOKEN: KEY },
    found: { chunks: [{ text: "Nine to six", document_id: "menu" }] },
    empty: { chunks: [] },
    sent: {
      path: "/api/datasphere/documents/search",
      headers: { authorization: basic("project") },
      body: { query_string: QUERY, count: 3, distance: 3, tags: ["HR"], document_id: "menu" },
    },
  },
  {
    name: "a search server",
    skill: "native_vector_search",
    tool: "search_knowledge",
    params: (url) => ({
      remote_url: `${url.replace("//", `//me:${encodeURIComponent(KEY)}@`)}/search`,
      index_name: "docs",
    }),
    found: { results: [{ content: "Nine to six", score: 0.8, metadata: { filename: "hours.md" } }] },
    empty: { results: [] },
    sent: {
      path: "/search",
      headers: { authorization: basic("me") },
      body: { query: QUERY, index_name: "docs", count: 3 },
    },
  },
  {
    name: "API Ninjas",
    skill: "joke",
    tool: "get_joke",
    args: { type: "dadjokes" },
    params: (base_url) => ({ base_url }),
    env: { API_NINJAS_KEY: KEY },
    found: [{ joke: "Nine to six" }],
    empty: [],
    sent: { path: "/v1/dadjokes", headers: { "x-api-key": KEY } },
  },
];

const FAILURES: [string, Reply, string][] = [
  [
    "refuses the key, and quotes it",
    json({ error: { code: 400, message: `Bad key ${KEY}` } }, 400),
    "not available",
  ],
  ["fails", json({ errors: [] }, 500), "not available"],
  ["limits the rate", json({ error: { code: 429 } }, 429), "busy"],
  ["sends a web page", (response) => response.end(`<html>${KEY}`), "not available"],
  ["sends other JSON", json(null), "not available"],
  ["redirects", (response) => response.writeHead(302, { location: "/elsewhere" }).end(), "not available"],
  ["hangs up", (response) => response.destroy(), "not available"],
  ["never answers", () => {}, "took too long"],
  ["never finishes", (response) => response.write("{"), "took too long"],
];

describe.each(SERVICES)("$skill on $name", ({ skill, tool, params, env, args, found, empty, sent }) => {
  async function ask(reply: Reply, more = {}) {
    const { url, requests } = await standIn(reply);
    const { agent, call, log } = agentWith(skill, { ...params(url), ...more }, env);
    const response = await call(tool, args ?? { query: QUERY });
    return { response, requests, log: log(), document: agent.renderSwmlJson() };
  }

  it("asks as the service documents, and reads its reply", async () => {
    const { response, requests } = await ask(json(found));
    const [{ url, headers, body }] = requests;
    expect({ path: url.pathname, query: Object.fromEntries(url.searchParams), headers, body }).toMatchObject(
      sent,
    );
    expect(response).toContain("Nine to six");
  });

  it("says when there is nothing", async () => {
    const { response } = await ask(json(empty), { no_results_message: "Nothing on {query}." });
    expect(response).toBe(`Nothing on ${args ? "{query}" : QUERY}.`);
  });

  it.each(FAILURES)("has an answer, and shows no key, when it %s", async (_, reply, said) => {
    const { response, requests, log, document } = await ask(
      reply,
      said.includes("long") ? { timeout: 0.1 } : {},
    );
    expect(response).toContain(said);
    expect(log).toContain("lookup_failed");
    expect(response + log + document).not.toContain("s3cr3t");
    expect(requests.length).toBeLessThan(2);
  });
});

describe("datasphere_serverless", () => {
  async function run(reply: Reply, timeoutMs?: number) {
    const { url, requests } = await standIn(reply);
    const params = {
      base_url: url,
      project_id: "project",
      token: KEY,
      count: 2,
      no_results_message: "Nothing on {query}.",
    };
    const document = agentWith("datasphere_serverless", params).agent.renderSwml("https://agent.test");
    expect(validate(document).diagnostics).toEqual([]);
    const [tool] = document.sections.main.find((step) => step.ai).ai.SWAIG.functions;
    return { ...(await simulateDataMap(tool, { query: 'a "b"' }, { timeoutMs })).result, requests };
  }

  it("lists the passages", async () => {
    const { response, requests } = await run(
      json({ chunks: ['One "1"', "Two\nlines", "Three"].map((text) => ({ text })) }),
    );
    expect(response).toBe('Results for "a "b"":\n\n- One "1"\n\n- Two\nlines');
    expect(requests).toMatchObject([
      { headers: { authorization: basic("project") }, body: { query_string: 'a "b"', count: 2 } },
    ]);
  });

  it("tells no results from a failure", async () => {
    expect((await run(json({ chunks: [] }))).response).toBe('Nothing on a "b".');
    for (const status of [401, 422, 429, 500])
      expect((await run(json({ errors: [] }, status))).response).toContain("not available");
    expect((await run(() => {}, 100)).response).toContain("not available");
  });
});

describe("adding a lookup skill", () => {
  it.each([
    ["joke", {}, "joke: give api_key, or set API_NINJAS_KEY"],
    ["web_search", { api_key: KEY }, "search_engine_id for Google"],
    [
      "web_search",
      { api_key: KEY, search_engine_id: "e", num_results: 11 },
      "num_results must be a number from 1 to 10",
    ],
    ["datasphere", { space_name: "elsewhere.test/" }, "space_name must be like my-space"],
    ["datasphere", { space_name: "mine", project_id: "p" }, "give token, or set DATASPHERE_TOKEN"],
    ["native_vector_search", {}, "give remote_url, index_file"],
    ["native_vector_search", { remote_url: `me:${KEY}@host` }, /must be an http or https URL\. [^/]*$/],
  ])("refuses %s with %j", (skill, params, message) => {
    expect(() => agentWith(skill, params)).toThrow(message);
  });

  it.each(["mine", "mine.signalwire.com", "https://mine.signalwire.com/"])(
    "takes the space %s",
    (space_name) => {
      const { agent } = agentWith("datasphere_serverless", { space_name, project_id: "p", token: KEY });
      expect(agent.renderSwmlJson()).toContain(
        '"https://mine.signalwire.com/api/datasphere/documents/search"',
      );
    },
  );

  it("keeps instances apart, each with its own name, fields and reply", async () => {
    const { url } = await standIn(json({ chunks: [{ text: "x".repeat(500) }, { text: "short" }] }));
    const params = { base_url: url, project_id: "p", token: KEY };
    const { agent, call } = agentWith("datasphere", {
      ...params,
      tool_name: "drinks",
      hints: ["mojito"],
      swaig_fields: { active: false },
    });
    agent.addSkill("datasphere", {
      ...params,
      tool_name: "food",
      max_content_length: 100,
      response_prefix: "Menu:",
    });
    expect(await call("food", { query: "soup" })).toBe(
      `Menu:\n\nResults for "soup":\n\n[1] ${"x".repeat(45)}…\n\n[2] short`,
    );
    expect(await call("drinks", { query: " " })).toContain("The query was empty");
    expect(agent.renderSwml().sections.main.find((step) => step.ai).ai).toMatchObject({
      hints: ["mojito"],
      SWAIG: { functions: [{ function: "drinks", active: false }, { function: "food" }] },
    });
  });
});
