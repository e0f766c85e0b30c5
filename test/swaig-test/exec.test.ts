import { describe, expect, it } from "vitest";
import { closedPortUrl, localApi } from "../datamap/local-api.ts";
import { AGENT, echoed, failure, printed, swaigTest } from "./run.ts";

describe("arguments", () => {
  it("are converted by the tool's schema", async () => {
    const flags = "--query 42 --max-results=5 --price -1.5 --exact --tags a,b --tags c --sizes [1,2]".split(
      " ",
    );
    expect(await echoed(["--exec", "search", ...flags, "--filter", '{"city":"Oslo"}'])).toEqual({
      query: "42",
      max_results: 5,
      price: -1.5,
      exact: true,
      tags: ["a", "b", "c"],
      sizes: [1, 2],
      filter: { city: "Oslo" },
    });
  });

  it("come from --param, where undeclared ones are guessed", async () => {
    const params = ["query=007", "exact=false", "n=1.5", "none=nil", "to=+15555550100", "eq=a=b"];
    const args = await echoed(["--exec", "search", ...params.flatMap((param) => ["--param", param])]);
    expect(args).toMatchObject({ query: "007", exact: false, n: 1.5, to: "+15555550100", eq: "a=b" });
  });

  it("come as JSON after the tool's name", async () => {
    expect(await echoed(["search", '{"query":"tea"}', "--fake-full-data"])).toMatchObject({ query: "tea" });
  });

  it("are the tool's where it declares a flag of the command, and the command's where it does not", async () => {
    const args = {
      url: "https://a.example.com",
      route: "42",
      body: "Hi",
      method: "card",
      env: "prod",
      param: "x",
    };
    const flags = Object.entries(args).flatMap(([name, value]) => [`--${name}`, value]);
    const run = await swaigTest([
      AGENT,
      "--exec",
      "clash",
      ...flags,
      "--from-number",
      "5",
      "--verbose",
      "--raw",
    ]);
    expect(run.stderr).toBe("");
    expect(run.stdout.trim()).not.toContain("\n");
    expect(JSON.parse(JSON.parse(run.stdout).response)).toEqual({
      args: { ...args, from_number: "5", verbose: true },
      from: "caller@example.com",
    });
  });
});

describe("the request to a tool", () => {
  it("is minimal by default", async () => {
    const payload = await echoed(["--exec", "payload", "--call-id", "c-1"]);
    expect(payload).toMatchObject({
      function: "payload",
      call_id: "c-1",
      argument: { parsed: [{}] },
      meta_data: {},
    });
    expect(payload).not.toHaveProperty("call_log");
  });

  it("takes full data, custom data and overrides", async () => {
    const custom = '{"call_id":"mine","global_data":{"tier":"gold"}}';
    const flags = [
      "--fake-full-data",
      "--custom-data",
      custom,
      "--override",
      "meta_data.n=2",
      "--user-vars",
      '{"a":1}',
    ];
    expect(await echoed([...flags, "--exec", "payload"])).toMatchObject({
      call_id: "mine",
      global_data: { tier: "gold" },
      meta_data: { n: 2 },
      SWMLVars: { userVariables: { a: 1 } },
      call_log: [{ role: "system", content: "Help the caller." }, { role: "assistant" }],
    });
  });

  it("passes signature checks and dynamic configuration", async () => {
    const env = { SIGNALWIRE_SIGNING_KEY: "key", SWML_PROXY_URL_BASE: "https://live.example.com/base" };
    expect(await echoed(["--exec", "tenant", "--query-params", '{"tenant":"acme"}'], { env })).toBe("acme");
  });
});

describe("failures", () => {
  it.each([
    [["--exec", "serch"], 1, /"serch" was not found. Did you mean "search"/],
    [["--exec", "search", "--qeury", "x"], 2, /Did you mean --query.*max_results \(integer/s],
    [["--exec", "search", "--query"], 2, /needs a value/],
    [
      ["--exec", "search", "--query", "xx", "--max-results", "many"],
      1,
      /max_results of search takes integer; not "many"/,
    ],
    [["search", '{"query":["x"]}'], 1, /refused the arguments/],
    [["--exec", "search"], 1, /requires --query/],
    [["search", "{query}"], 2, /Invalid JSON in the tool's arguments/],
    [["--exec", "payload", "--custom-data", "{"], 2, /Invalid JSON in --custom-data/],
    [["--exec", "broken"], 1, /the database is down\n {2}at .*agent.mjs:\d+\n.*broken failed/],
    [["--exec", "stuck", "--timeout", "0.5"], 1, /timed out after 500 ms/],
  ])("%j exits %i", async (args, code, message) => {
    expect(await swaigTest([AGENT, ...args])).toMatchObject(failure(code, message));
  });
});

describe("tools that run elsewhere", () => {
  it("an external webhook gets the platform's request", async () => {
    const api = await localApi(() => ({ json: { response: "Sunny" } }));
    const run = await swaigTest([AGENT, "-v", "--exec", "outside", "--city", "Oslo"], {
      env: { API: api.url },
    });
    expect(JSON.parse(run.stdout)).toEqual({ response: "Sunny" });
    expect(run.stderr).toMatch(/noise on stdout.*EXTERNAL webhook.*\/hook.*Response status: 200.*RESULT:/s);
    expect(run.stderr).not.toContain("hook-secret");
    const [{ headers, body }] = api.requests;
    expect(headers.authorization).toBe(`Basic ${btoa("user:hook-secret")}`);
    expect(JSON.parse(body).argument).toEqual({ parsed: [{ city: "Oslo" }], raw: '{"city":"Oslo"}' });
  });

  it("a DataMap is traced with its blanks named and its credentials masked", async () => {
    const api = await localApi(() => ({ json: { temp: 20 } }));
    const args = [AGENT, "--exec", "weather", "--city", "San José", "--verbose"];
    const { code, stdout, stderr } = await swaigTest(args, { env: { API: api.url } });
    expect([code, JSON.parse(stdout).response]).toEqual([0, "San José: 20"]);
    expect(api.requests[0].url).toBe("/now?key=query-secret&q=San%20Jos%C3%A9");
    expect(stderr).toMatch(/--- webhook request ---.*Status 200.*Warning: .*\$\{unit\}/s);
    expect(stderr).not.toContain("-secret");
  });

  it("a DataMap whose API answers with an error takes its fallback, and succeeds", async () => {
    const api = await localApi(() => ({ status: 404 }));
    const run = await swaigTest([AGENT, "--exec", "weather", "--city", "x"], { env: { API: api.url } });
    expect([run.code, JSON.parse(run.stdout).response]).toEqual([0, "No forecast"]);
    expect(run.stderr).toMatch(/the fallback answered.*404/);
  });

  it.each(["outside", "weather"])("%s fails on a refused connection and on a hanging API", async (tool) => {
    const args = [AGENT, "--exec", tool, "--city", "x", "--timeout", "1"];
    const refused = await swaigTest(args, { env: { API: await closedPortUrl() } });
    expect(refused).toMatchObject(failure(1, /the connection was refused/));
    const hung = await swaigTest(args, { env: { API: (await localApi(() => "hang")).url } });
    expect(hung).toMatchObject(failure(1, /timed out after 1000 ms/));
    expect(refused.stderr + hung.stderr).not.toContain("-secret");
  });

  it("an external webhook's error status fails", async () => {
    const api = await localApi(() => ({ status: 500, json: { error: "Oops" } }));
    const run = await swaigTest([AGENT, "outside"], { env: { API: api.url } });
    expect(run).toMatchObject(failure(1, /status 500: {"error":"Oops"}/));
  });

  it("prints a tool's actions with its response", async () => {
    const reply = { response: "Bye", action: [{ hangup: true }] };
    const api = await localApi(() => ({ json: reply }));
    expect(await printed([AGENT, "outside"], { env: { API: api.url } })).toEqual(reply);
  });
});
