import { describe, expect, it } from "vitest";
import { DataMap } from "../../runtime/datamap/data-map.ts";
import { simulateDataMap } from "../../runtime/datamap/simulate.ts";
import { FunctionResult } from "../../runtime/result/function-result.ts";
import { diagnosticsOfTool } from "./documents.ts";
import { localApi } from "./local-api.ts";

const API = "https://api.example.com";
const search = () => new DataMap("search").purpose("Search").parameter("query", "string", "Words", true);
const got = () => search().webhook("GET", API);

function wire(dataMap) {
  const tool = dataMap.toSwaigFunction();
  expect(diagnosticsOfTool(tool)).toEqual([]);
  return tool;
}

const webhookOf = (dataMap) => wire(dataMap).data_map.webhooks[0];

async function answer(dataMap, args, call) {
  return (await simulateDataMap(wire(dataMap), args, { call })).result;
}

describe("against a local API", () => {
  it("tells the weather", async () => {
    const api = await localApi(({ url }) =>
      url.includes("Nowhere")
        ? { json: { error: {} } }
        : { json: { current: { temp_f: 72, condition: { text: "Sunny" } } } },
    );
    const weather = new DataMap("get_weather")
      .purpose("Get the weather")
      .parameter("location", "string", "City", true)
      .parameter("units", "string", "Units", false, ["celsius", "fahrenheit"])
      .webhook("GET", api.url + "/v1/current?key=API_KEY&q=${args.location}&units=${args.units}")
      .output(
        new FunctionResult(
          "Weather in ${args.location}: ${response.current.condition.text}, ${response.current.temp_f}F",
        ),
      )
      .errorKeys(["error"]);
    expect(await answer(weather, { location: "St. John's & Co #1", units: "celsius" })).toEqual({
      response: "Weather in St. John's & Co #1: Sunny, 72F",
    });
    expect(Object.fromEntries(new URL(api.requests[0].url, api.url).searchParams)).toEqual({
      key: "API_KEY",
      q: "St. John's & Co #1",
      units: "celsius",
    });
    expect((await answer(weather, { location: "Nowhere" })).response).toContain("error");
  });

  it("lists search results, says when there are none, and falls back on a bad status", async () => {
    const results = ["A", "B", "C"].map((title) => ({ title, summary: `about "${title}"` }));
    const replies = {
      hours: { json: { results } },
      nothing: { json: { results: [] } },
      down: { status: 503, json: { results } },
    };
    const api = await localApi(({ body }) => replies[JSON.parse(body).query]);
    const tool = search()
      .parameter("category", "string", "Category", false, ["docs", "faq"])
      .webhook("POST", `${api.url}/search`, { Authorization: "Bearer TOKEN" })
      .body({ query: "${args.query}", limit: 5, filters: { category: "${args.category}", active: true } })
      .foreach({ array: "${response.results}", limit: 2 })
      .output(new FunctionResult("Found: ${foreach.title} - ${foreach.summary}"))
      .fallbackOutput(new FunctionResult("Cannot search for ${args.query}"));
    expect(await answer(tool, { query: "hours", category: "faq" })).toEqual({
      response: 'Found: A - about "A"\nFound: B - about "B"\n',
    });
    expect(api.requests[0]).toMatchObject({ method: "POST", headers: { authorization: "Bearer TOKEN" } });
    expect(JSON.parse(api.requests[0].body)).toEqual({
      query: "hours",
      limit: 5,
      filters: { category: "faq", active: true },
    });
    expect(await answer(tool, { query: "nothing" })).toEqual({ response: "Nothing was found." });
    expect(await answer(tool, { query: "down" })).toEqual({ response: "Cannot search for down" });
  });

  it("repeats only the lines that use an item", async () => {
    const api = await localApi(() => ({ json: ["a", "b"] }));
    const tool = search()
      .webhook("GET", api.url)
      .foreach({ array: "${response}" })
      .output("For ${args.query}:\n- ${foreach}\nFirst is ${response[0]}.");
    expect(await answer(tool, { query: "q" })).toEqual({ response: "For q:\n- a\n- b\nFirst is a." });
  });

  it("looks a customer up, and fills in actions", async () => {
    const api = await localApi(() => ({ json: { name: "Ada", status: "gold" } }));
    const tool = new DataMap("lookup_customer")
      .description("Look up a customer")
      .parameter("customer_id", "string", "Id", true)
      .webhook(
        "GET",
        api.url + "/customers/${args.customer_id}?call=${meta_data.call_id}&from=${caller_id_num}",
      )
      .output(
        new FunctionResult("Customer: ${response.name}, Status: ${response.status}")
          .updateGlobalData({ last: "${args.customer_id}", by: "${global_data.user} on ${call_id}" })
          .addAction("play", "done.mp3"),
      );
    const call = { call_id: "c-1", caller_id_num: "+1555", global_data: { user: "Bo" } };
    expect(await answer(tool, { customer_id: "7?x" }, call)).toEqual({
      response: "Customer: Ada, Status: gold",
      action: [{ set_global_data: { last: "7?x", by: "Bo on c-1" } }, { playback_bg: { file: "done.mp3" } }],
    });
    expect(api.requests[0].url).toBe("/customers/7%3Fx?call=c-1&from=%2B1555");
  });

  it("reads reply fields that are themselves called response, args or call_id", async () => {
    const api = await localApi(() => ({ json: { response: { a: 1 }, args: { query: 2 }, call_id: 3 } }));
    const tool = search()
      .webhook("GET", api.url)
      .output("${response.response.a} ${response.args.query} ${response.call_id} ${args.query}");
    expect(await answer(tool, { query: "4" })).toEqual({ response: "1 2 3 4" });
  });

  it("chooses a webhook by its arguments, and an output by the reply", async () => {
    const api = await localApi(({ url }) => ({ json: { state: url.slice(1) } }));
    const tool = search()
      .parameter("zip", "string", "Postcode")
      .webhook("GET", api.url + "/${args.zip}", null, { requireArgs: ["zip"] })
      .output("By zip")
      .webhook("GET", api.url + "/${args.query}")
      .webhookExpressions([{ string: "${response.state}", pattern: /^shut$/, output: "${args.query} it is" }])
      .output("By name");
    const responses = await Promise.all(
      [{ zip: "1" }, { query: "shut" }, { query: "SHUT" }].map((args) => answer(tool, args)),
    );
    expect(responses.map(({ response }) => response)).toEqual(["By zip", "shut it is", "By name"]);
  });

  it("answers commands without an API", async () => {
    const tool = new DataMap("control")
      .parameter("action", "string", "Action", true)
      .parameter("target", "string", "Target")
      .expression("${args.action}", "restart|reboot", new FunctionResult("Restarting ${args.target}"))
      .expression(
        "${args.action}",
        ".*",
        new FunctionResult("Unknown: ${args.action}"),
        new FunctionResult("Say an action"),
      );
    expect(await answer(tool, { action: "Reboot", target: "web" })).toEqual({ response: "Restarting web" });
    expect(await answer(tool, { action: "dance" })).toEqual({ response: "Unknown: dance" });
  });
});

describe("on the wire", () => {
  it("is a whole SWAIG function", () => {
    const tool = search()
      .parameter("days", "number", "Days", false)
      .parameter("tags", "array", "Tags")
      .parameter("size", { type: "integer", minimum: 1 }, true)
      .configure({ skip_fillers: true, meta_data: { table: { a: "b" } } })
      .globalErrorKeys(["code"])
      .webhook("GET", API + "/${meta_data.table.${lc:args.query}}")
      .params({ api_key: "a&b c", q: "in ${enc:url:args.query}", ids: [1, 2], absent: undefined })
      .errorKeys(["error"])
      .output("${meta_data.table.${lc:args.query}} %{lc:response.items[0].name}")
      .fallbackOutput("No ${input.args.query}");
    expect(wire(tool)).toStrictEqual({
      function: "search",
      description: "Search",
      parameters: {
        type: "object",
        properties: {
          query: { type: "string", description: "Words" },
          days: { type: "number", description: "Days" },
          tags: { type: "array", description: "Tags", items: { type: "string" } },
          size: { type: "integer", minimum: 1 },
        },
        required: ["query", "size"],
      },
      skip_fillers: true,
      meta_data: { table: { a: "b" } },
      data_map: {
        webhooks: [
          {
            method: "GET",
            url:
              API +
              "/${meta_data.table.${lc:args.query}}?api_key=a%26b%20c&q=in%20${enc:args.query}&ids=1&ids=2",
            error_keys: ["error", "code", "http_code"],
            output: { response: "${input.meta_data.table.${lc:input.args.query}} %{lc:items[0].name}" },
          },
        ],
        output: { response: "No ${args.query}" },
      },
    });
  });

  it("takes params() on a POST as its body, or as its query beside body()", () => {
    const post = () => search().webhook("POST", `${API}?v=1`).params({ q: "${args.query}" }).output("ok");
    expect(webhookOf(post())).toMatchObject({ url: `${API}?v=1`, params: { q: "${args.query}" } });
    expect(webhookOf(post().body({ n: 1 }))).toMatchObject({
      url: API + "?v=1&q=${enc:args.query}",
      params: { n: 1 },
    });
  });

  it("takes the wire's own foreach", () => {
    const foreach = {
      input_key: "response.items",
      output_key: "list",
      append: "${this.a} ${args.query}",
      max: 3,
    };
    expect(webhookOf(got().foreach(foreach).output("${list}"))).toMatchObject({
      foreach: { ...foreach, input_key: "items", append: "${this.a} ${input.args.query}" },
      output: { response: "${list}" },
    });
  });
});

describe("what could not work", () => {
  it.each([
    [
      "Write ${enc:args.query}",
      () =>
        search()
          .webhook("GET", API + "?q=${args.qurey}")
          .output("ok"),
    ],
    ['no parameter "query"', () => new DataMap("docs").webhook("GET", API + "?q=${args.query}").output("ok")],
    [
      'no parameter "city". The parameters are: query',
      () => got().output(new FunctionResult().say("${args.city}")),
    ],
    ["use fallbackOutput()", () => got().output("a").webhook("GET", API).output("b")],
    [
      "never requested",
      () =>
        search()
          .webhook("GET", API, null, { requireArgs: ["query"] })
          .output("a")
          .webhook("GET", API)
          .output("b"),
    ],
    ["nothing to answer with", () => search()],
    ["neither output nor expressions", () => got()],
    ["For PATCH, use defineTool()", () => search().webhook("PATCH", API)],
    ["A GET has no body", () => got().body({})],
    ["Call webhook() first", () => search().params({})],
    [
      "headers are not expanded",
      () => search().webhook("GET", API, { Authorization: "${global_data.token}" }).output("ok"),
    ],
    [
      "cannot filter",
      () => got().foreach({ array: "${response.items}", limit: 3, filter: { field: "a", value: "b" } }),
    ],
    ["keeps no count", () => got().foreach({ array: "items" }).output("${foreach_index}: ${foreach.a}")],
    ["uses an item", () => got().foreach({ array: "items" }).output("ok")],
    ["only in foreach", () => got().output("${foreach.a}")],
    [
      "groups are not captured",
      () => search().expression("${args.query}", "volume (\\d+)", "Volume ${match.1}"),
    ],
    [
      "groups are not captured",
      () => search().expression("${args.query}", "(?<level>\\d+)", "Volume ${match.level}"),
    ],
    [
      "cannot choose a webhook",
      () => search().webhookExpressions([{ test: "${args.query}", pattern: "a", webhook: {} }]),
    ],
    ["see its reply", () => got().output("ok").fallbackOutput("${response.error}")],
    ["whole reply", () => got().output("${response}")],
    ["without operators", () => got().output('${args.query || "none"}')],
    ["whole URL", () => search().webhook("GET", "${args.query}").output("ok")],
    [
      "cannot be encoded",
      () =>
        search()
          .webhook("GET", API + "/@{echo ${args.query}}")
          .output("ok"),
    ],
    [
      "whole array",
      () =>
        search()
          .parameter("tags", "array", "Tags")
          .webhook("POST", API)
          .body({ tags: "${args.tags}" })
          .output("ok"),
    ],
    ["not a regular expression", () => search().expression("${args.query}", "(", "ok")],
    [
      "never tried",
      () => search().expression("${args.query}", "a", "hit", "miss").expression("${args.query}", "b", "hit"),
    ],
    ['already a parameter "query"', () => search().parameter("query", "number", "Again")],
    ["integer", () => search().parameter("n", "int", "Count").output("ok")],
  ])("throws: %s", (message, build) => {
    expect(() => build().toSwaigFunction()).toThrow(message);
    expect(() => build().toSwaigFunction()).toThrow(/^DataMap "\w+": /);
  });
});
