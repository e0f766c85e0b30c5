import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DATA_MAP_RULES } from "../../runtime/validate/rules/data-map/index.ts";
import { validateText } from "../../runtime/validate/validate-text.ts";
import { corpus, describeShared } from "../support/shared.ts";
import { diagnosticsOfTool } from "./documents.ts";

const parameters = {
  type: "object",
  properties: {
    city: { type: "string" },
    zip: { type: "string" },
    tags: { type: "array", items: { type: "string" } },
  },
  required: ["city"],
};
const output = { response: "ok" };
const hook = (fields) => ({ url: "https://api.example.com", output, ...fields });
const withHook = (fields) => ({ webhooks: [hook(fields)] });
const afterReply = (response) => withHook({ output: { response } });
const beforeReply = (response) => ({ output: { response } });
const expression = (pattern, fields) => ({ string: "${args.city}", pattern, output, ...fields });

const lint = (data_map) => diagnosticsOfTool({ function: "tool", description: "-", parameters, data_map });

describe("template/expands-to-nothing", () => {
  it.each([
    [afterReply("${response.temp}"), "${temp}"],
    [afterReply("%{lc:response[0].name}"), "%{lc:array[0].name}"],
    [afterReply("${args.city}"), "${input.args.city}"],
    [afterReply("${args.cty}"), "${input.args.city}"],
    [afterReply("${table.${args.city}}"), "${input.args.city}"],
    [afterReply("${meta_data.table}"), "${input.meta_data.table}"],
    [beforeReply("${args.cty}"), "${args.city}"],
    [beforeReply("${input.args.city}"), "${args.city}"],
    [beforeReply("@{echo ${args.cty}}"), "${args.city}"],
    [withHook({ url: "https://api.example.com?q=${lc:enc:url:args.city}" }), "${lc:enc:args.city}"],
    [withHook({ params: { deep: ["${args.cty}"] } }), "${args.city}"],
    [withHook({ foreach: { input_key: "a", output_key: "b", append: "${foreach.x}" } }), "${this.x}"],
    [beforeReply("${args.country}"), undefined],
    [beforeReply("${response.error}"), undefined],
    [beforeReply('${args.city || "Oslo"}'), undefined],
    [beforeReply("${match.1}"), undefined],
    [afterReply("${this.x}"), undefined],
    [afterReply("${grid[0][1]}"), undefined],
    [beforeReply("${a.${b.${c}}}"), undefined],
  ])("%j suggests %s", (dataMap, suggestion) => {
    const found = lint(dataMap).map(({ rule, severity, suggestion }) => [rule, severity, suggestion]);
    expect(found).toEqual([["template/expands-to-nothing", "warning", suggestion]]);
  });
});

describe("the other rules", () => {
  it.each([
    ["ai/unreachable-webhook", "/webhooks/1", { webhooks: [hook(), hook()] }],
    [
      "ai/unreachable-webhook",
      "/webhooks/1",
      { webhooks: [hook({ require_args: ["zip", "city"] }), hook()] },
    ],
    ["ai/unreachable-webhook", "/webhooks/0", { webhooks: [hook({ output: undefined }), hook()] }],
    ["ai/unreachable-webhook", "/webhooks/0", { expressions: [expression(".*")], webhooks: [hook()] }],
    [
      "ai/unreachable-expression",
      "/expressions/1",
      { expressions: [expression("/.*/"), expression("a"), expression("b")] },
    ],
    [
      "ai/unreachable-expression",
      "/webhooks/0/expressions/1",
      withHook({
        expressions: [
          expression("a", { string: "x", "nomatch-output": output }),
          expression("b", { string: "x" }),
        ],
      }),
    ],
    ["ai/webhook-method", "/webhooks/0/method", withHook({ method: "DELETE" })],
    ["ai/webhook-method", "/webhooks/0/method", withHook({ method: "GET", params: { q: 1 } })],
    ["ai/invalid-pattern", "/expressions/0/pattern", { expressions: [expression("*")] }],
    ["ai/invalid-pattern", "/expressions/0/pattern", { expressions: [expression("/help")] }],
    ["template/in-header", "/webhooks/0/headers/Key", withHook({ headers: { Key: "${global_data.key}" } })],
    [
      "template/structured-argument",
      "/webhooks/0/params/tags",
      withHook({ params: { tags: "${args.tags}" } }),
    ],
    [
      "template/foreach-key",
      "/webhooks/0/foreach/input_key",
      withHook({ foreach: { input_key: "${response.items}", output_key: "b", append: "c" } }),
    ],
  ])("%s at %s", (rule, pointer, dataMap) => {
    const found = lint(dataMap).map((diagnostic) => [
      diagnostic.rule,
      diagnostic.pointer.split("/data_map")[1],
    ]);
    expect(found).toEqual([[rule, pointer]]);
  });

  it.each([
    afterReply(
      "${temp} ${response} ${Response.code} ${input.args.CITY} ${global_data.x} ${call_id} ${match.score}",
    ),
    beforeReply(
      "${args.tags[0]} ${meta_data.table.${lc:args.city}} ${args.${meta_data.name}} ${time_of_day}",
    ),
    afterReply("${first-name} ${Total (USD)} ${cost(usd)} ${rates.a/b}"),
    withHook({ headers: { Key: "${envs.key}" }, method: "POST", params: { a: 1 } }),
    { webhooks: [hook({ require_args: "zip" }), hook()] },
    {
      expressions: ["(?i)a", "(?>a)b", "a++", "\\p{L}", "[[:alpha:]]", "/a/i", ".*"].map((pattern) =>
        expression(pattern),
      ),
    },
  ])("accept %j", (dataMap) => {
    expect(lint(dataMap)).toEqual([]);
  });

  it("tolerate any value at any place", () => {
    const keys =
      "webhooks expressions output url params headers foreach input_key append method pattern require_args";
    const { node } = fc.letrec((tie) => ({
      node: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom(null, 1, true, "", "${", "${args.}", "${${}}", "%{input.}", "/", "${response[}"),
        fc.array(tie("node"), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("node"), { maxKeys: 4 }),
      ),
    }));
    fc.assert(
      fc.property(node, (dataMap) => Array.isArray(lint(dataMap))),
      { seed: 1, numRuns: 500 },
    );
  });

  it("tolerate a template of any length", () => {
    for (const body of [
      "input.".repeat(1e5) + "x",
      "url:".repeat(1e5),
      "a(".repeat(1e5),
      "${".repeat(1e5) + "}".repeat(1e5),
    ]) {
      expect(lint(beforeReply(`\${${body}}`))[0].message).toContain("at most 1024 characters");
    }
  });
});

describeShared("on public documents", () => {
  it("faults only the one valid document that reads the reply under the wrong name", () => {
    const ids = DATA_MAP_RULES.map(({ id }) => id);
    const found = corpus()
      .filter(({ label }) => label === "ok" || label === "schema-gap")
      .flatMap(({ text }) => validateText(text).diagnostics.filter(({ rule }) => ids.includes(rule)));
    expect(found.map(({ suggestion }) => suggestion)).toEqual([
      "${input.args.isbn}",
      "${title}",
      "${publish_date}",
    ]);
  });
});
