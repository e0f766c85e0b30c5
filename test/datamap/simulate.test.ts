import { describe, expect, it } from "vitest";
import { formatTrace, simulateDataMap } from "../../runtime/datamap/simulate.ts";
import { closedPortUrl, localApi } from "./local-api.ts";

const says = (response) => ({ response });
const FALLBACK = says("fallback");

function run(data_map, args = {}, options = {}) {
  return simulateDataMap({ function: "tool", data_map }, args, options);
}

/** A webhook that is answered by `reply` without the network. */
function runWithReply(webhook, reply, { status = 200, args = {}, call = {} } = {}) {
  const body = typeof reply === "string" ? reply : JSON.stringify(reply);
  const webhooks = [{ url: "https://api.test/", output: says("ok"), ...webhook }];
  return run({ webhooks, output: FALLBACK }, args, { call, fetch: () => new Response(body, { status }) });
}

describe("templates", () => {
  const args = {
    city: "São Paulo",
    key: "SALES",
    list: [1, 2, 3],
    rows: [{ id: 7 }],
    price: 2.5,
    yes: true,
    odd: `a/b,$!'()* &=+%2F%`,
    phone: "+12025550143",
    quote: 'say "hi"\\\n',
    trick: "${meta_data.table.sales} @{echo x}",
  };
  const call = {
    call_id: "c-1",
    meta_data: { table: { sales: "100" } },
    prompt_vars: { time_of_day: "noon" },
  };
  const now = new Date("2026-03-05T03:04:05Z");

  it.each([
    ["${args.city} %{args.city} ${ARGS.City}", "São Paulo São Paulo São Paulo"],
    ["${args.list[0]} ${args.list[-1]} ${args.rows[0].id} <${args.list[9]}>", "1 3 7 <>"],
    ["${args.price} ${args.yes} ${args.list}", "2.500000 true [1, 2, 3]"],
    ["${function} ${call_id} ${time_of_day}", "tool c-1 noon"],
    ["${meta_data.table.${lc:args.key}}", "100"],
    ['<${args.missing}${args.key || "x"}${input.args.key}${enc:url:args.key}${args.constructor}>', "<>"],
    ["${lc:args.city} ${enc:args.city}", "são paulo S%C3%A3o%20Paulo"],
    ["${enc:args.odd}", "a/b,$!'()*%20%26%3D%2B%2F%25"],
    ["${enc:lc:args.city} ${lc:enc:args.city}", "s%C3%A3o%20paulo s%C3%A3o%20paulo"],
    [
      "${fmt_ph:args.phone} ${enc:fmt_ph:args.phone} ${fmt_ph:args.key}",
      "(202) 555-0143 (202)%20555-0143 INVALID NUMBER",
    ],
    ["@{fmt_ph international ${args.phone}}; @{fmt_ph e164 202 555 0143}", "+1 202 555 0143; +12025550143"],
    [
      "@{fmt_ph RFC3966 ${args.phone}} @{fmt_ph national:sep:- ${args.phone}}",
      "tel:+12025550143 2-0-2-5-5-5-0-1-4-3",
    ],
    ["@{expr (100 - 25) / 5} @{expr ${args.list[1]} * 1.25} <@{expr 2 ** 3}>", "15 2.500000 <>"],
    ["@{echo ${args.key}} @{separate ${args.key}}@{sleep 30}", "SALES S A L E S"],
    [
      "@{strftime_tz America/Chicago %A, %B %-d, %Y %I:%M %p %Z %z}",
      "Wednesday, March 4, 2026 09:04 PM CST -0600",
    ],
    ["@{strftime_tz Asia/Kolkata %F %T day %j, 100%%}", "2026-03-05 08:34:05 day 064, 100%"],
    ["${args.quote} @{echo ${args.quote}}", 'say "hi"\\\n say "hi"\\\n'],
    ["${args.trick}", "${meta_data.table.sales} @{echo x}"],
    ["costs $5, 10% {off} ${open", "costs $5, 10% {off} ${open"],
  ])("expands %s", async (template, expected) => {
    expect((await run({ output: says(template) }, args, { call, now })).result).toEqual(says(expected));
  });

  it("fails when an object is inserted into a string", async () => {
    const { stage, failure } = await run({ output: says("${args.rows}") }, args);
    expect(stage).toBeUndefined();
    expect(failure).toContain("whole object or list");
  });

  it("names each template that expanded to nothing, once, with the form that works", async () => {
    const output = says("${response.temp} ${response.temp} ${args.city} ${wind} @{shout x}");
    const { trace } = await runWithReply({ output }, { temp: 1 }, { args });
    expect(trace.filter(({ kind }) => kind === "blank").map(({ message }) => message)).toEqual([
      "${response.temp} expands to nothing: the reply's fields are at the root. Write ${temp}.",
      '${args.city} expands to nothing: after a webhook has replied, args is under "input". Write ${input.args.city}.',
      "${wind} expands to nothing: there is no value at wind.",
      '@{shout x} expands to nothing: there is no template function "shout".',
    ]);
  });
});

describe("expressions", () => {
  it.each([
    ["star", "Lone STAR state", true],
    ["/star/", "STAR", false],
    ["/star/i", "STAR", true],
    ["/a.b/", "a\nb", false],
    ["/a.b/s", "a\nb", true],
    ["/(?i)star\\s*wars/", "Star Wars", true],
    ["(?-i)star", "STAR", false],
    ["\\A(?P<n>[[:digit:]]+)\\z", "123", true],
    ["\\A[[:digit:]]+\\z", "123x", false],
    ["a/b", "a/b", true],
  ])("%s on %j: %s", async (pattern, text, matches) => {
    const expressions = [{ string: "${args.text}", pattern, output: says("hit") }];
    const { result, failure } = await run({ expressions, output: FALLBACK }, { text });
    expect(result).toEqual(matches ? says("hit") : FALLBACK);
    expect(failure).toBeUndefined();
  });

  it.each([
    ["(open", "never matches"],
    ["(?>a)b", "cannot be simulated"],
  ])("does not pass off %s as a plain miss", async (pattern, cause) => {
    expect((await run({ expressions: [{ string: "ab", pattern, output: says("hit") }] })).failure).toContain(
      cause,
    );
  });

  it("stops at a no-match output, and takes a nonzero expr as a match", async () => {
    const expressions = [
      { expr: "${args.n} - 1", output: says("not one") },
      { string: "x", pattern: "y", output: says("hit"), "nomatch-output": says("miss") },
      { string: "x", pattern: "x", output: says("late") },
    ];
    expect((await run({ expressions }, { n: 2 })).result).toEqual(says("not one"));
    expect((await run({ expressions }, { n: 1 })).result).toEqual(says("miss"));
  });

  it("gives the platform's stock error when nothing answers", async () => {
    expect(await run({})).toMatchObject({ result: says("There was an error processing this request.") });
  });
});

describe("replies", () => {
  it("shows the reply at the root and the call under input", async () => {
    const output = says("${temp} ${input.args.city} ${input.call_id} ${global_data.name} ${prompt_vars.x}");
    const call = { call_id: "c", global_data: { name: "Ada" }, prompt_vars: { x: 1 } };
    const { result, stage } = await runWithReply({ output }, { temp: 72 }, { args: { city: "Oslo" }, call });
    expect([result, stage]).toEqual([says("72 Oslo c Ada 1"), "webhook output"]);
  });

  it("runs foreach, then expressions, then the output", async () => {
    const webhook = {
      foreach: { input_key: "array", output_key: "names", append: "${this.name};", max: 2 },
      expressions: [{ string: "${names}", pattern: "^$", output: says("nobody") }],
      output: says("${names} first ${array[0].name}"),
    };
    const people = [{ name: "a" }, { name: "b" }, { name: "c" }];
    expect((await runWithReply(webhook, people)).result).toEqual(says("a;b; first a"));
    expect((await runWithReply(webhook, [])).result).toEqual(says("nobody"));
  });

  it.each([
    ["an empty body", {}, "", 200, "is empty"],
    ["HTML", {}, "<html>", 502, "(status 502) is not JSON"],
    ["an error key, whatever its value", { error_keys: "error" }, { error: null }, 200, 'error key "error"'],
    ["a bad status, if http_code is listed", { error_keys: ["http_code"] }, {}, 404, "status 404"],
  ])("falls back on %s", async (_name, webhook, reply, status, cause) => {
    const { result, stage, failure } = await runWithReply(webhook, reply, { status });
    expect([result, stage]).toEqual([FALLBACK, "fallback output"]);
    expect(failure).toContain(cause);
  });

  it("otherwise only adds http_code for a bad status", async () => {
    expect((await runWithReply({ output: says("${http_code}") }, {}, { status: 404 })).result).toEqual(
      says("404"),
    );
  });
});

describe("requests", () => {
  const output = says("${ok}");

  it("requests the first eligible webhook and no other, even if it fails", async () => {
    const api = await localApi(() => ({ json: { error: 1 } }));
    const webhooks = [
      { url: `${api.url}/no-output` },
      { url: `${api.url}/needs-zip`, require_args: ["zip"], output },
      { url: `${api.url}/first`, require_args: ["zip", "city"], error_keys: "error", output },
      { url: `${api.url}/second`, output },
    ];
    expect((await run({ webhooks, output: FALLBACK }, { city: "x" })).result).toEqual(FALLBACK);
    expect(api.requests.map(({ url }) => url)).toEqual(["/first"]);
  });

  it.each([
    [{ method: "DELETE" }, { method: "GET", body: "" }],
    [{ method: "POST" }, { method: "POST", body: "" }],
    [
      { method: "GET", params: { q: "${args.q}", n: 1 } },
      { method: "POST", body: '{"q":"a \\"b\\"","n":1}' },
    ],
    [{ params: { q: "old", n: 1 }, input_args_as_params: true }, { body: '{"q":"a \\"b\\"","n":1}' }],
    [
      { params: { n: 1 }, form_param: "data" },
      { body: "data=%7B%22n%22%3A1%7D", headers: { "content-type": "application/x-www-form-urlencoded" } },
    ],
    [{ headers: { "X-Q": "${args.q}" } }, { headers: { "x-q": "${args.q}" } }],
  ])("sends %j", async (webhook, expected) => {
    const api = await localApi();
    await run({ webhooks: [{ url: api.url, output, ...webhook }] }, { q: 'a "b"' });
    expect(api.requests).toMatchObject([expected]);
  });

  it("repeats a POST after a redirect, and keeps credentials from another origin", async () => {
    const other = await localApi();
    const api = await localApi(({ url }) => ({ status: 302, location: url === "/" ? "/next" : other.url }));
    const url = api.url.replace("//", "//ada:p%40ss@");
    expect((await run({ webhooks: [{ url, params: { a: 1 }, output }] })).result).toEqual(says("true"));
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(2).fill(`Basic ${btoa("ada:p@ss")}`),
    );
    expect(other.requests).toMatchObject([{ method: "POST", body: '{"a":1}' }]);
    expect(other.requests[0].headers.authorization).toBeUndefined();
  });

  it.each([
    ["the connection was refused", () => closedPortUrl()],
    ["it timed out after 300 ms", async () => (await localApi(() => "hang")).url],
    ["its URL does not start with http:// or https://", () => "api/path"],
  ])("falls back when %s", async (cause, makeUrl) => {
    const url = await makeUrl();
    const { result, failure } = await run(
      { webhooks: [{ url, output }], output: FALLBACK },
      {},
      { timeoutMs: 300 },
    );
    expect([result, failure]).toEqual([FALLBACK, `GET ${url} failed: ${cause}.`]);
  });

  it.each([
    [
      "redirected more than 15 times",
      () => new Response(null, { status: 301, headers: { location: "/" } }),
      9000,
    ],
    ["larger than 10 MiB", () => new Response(new Uint8Array(11 << 20)), 9000],
    ["timed out", () => new Promise(() => {}), 20],
  ])("gives up when %s", async (cause, fetch, timeoutMs) => {
    const { failure } = await run(
      { webhooks: [{ url: "https://api.test/", output }] },
      {},
      { fetch, timeoutMs },
    );
    expect(failure).toContain(cause);
  });

  it("masks credentials throughout the trace, also where the API quotes them", async () => {
    const api = await localApi((request) => ({
      json: { ok: true, seen: request, access_token: "fresh-secret" },
    }));
    const webhook = {
      url: `${api.url.replace("//", "//ada:url-secret@")}/\${global_data.api_token}?api_key=query-secret&q=\${args.q}`,
      headers: { "X-Custom": "Token header-secret" },
      params: { password: "body-secret", author: "Woolf" },
      output,
    };
    const call = { global_data: { api_token: "global-secret" } };
    const text = formatTrace((await run({ webhooks: [webhook] }, { q: "books" }, { call })).trace);
    expect(api.requests[0].url).toBe("/global-secret?api_key=query-secret&q=books");
    expect(text).not.toMatch(new RegExp(`-secret|${btoa("ada:url-secret")}`));
    expect(text).toContain(`--- webhook request ---\nPOST ${api.url}/***?api_key=***&q=books`);
    expect(text).toContain('{"password":"***","author":"Woolf"}');
    expect(text).toContain('--- webhook output ---\nOutput: {"response":"true"}');
  });
});
