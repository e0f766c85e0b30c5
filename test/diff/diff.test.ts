import { describe, expect, it } from "vitest";
import { diffModels } from "../../runtime/diff/diff.ts";
import { renderMarkdown, renderText } from "../../runtime/diff/render.ts";
import { modelOf } from "../../runtime/model/embedded.ts";
import { importSchema } from "../../runtime/model/import.ts";
import { fieldsAt, objectsAt } from "../../runtime/model/navigate.ts";
import { slotsOf } from "../support/mutations.ts";
import { closed, history, tinySchema, upstreamSchema } from "../support/schemas.ts";
import { describeShared } from "../support/shared.ts";

const diff = (before, after) => diffModels(importSchema(before), importSchema(after));
const brief = (changes) => changes.map(({ level, kind, path }) => `${level} ${kind} ${path}`);
const [text, whole] = [{ type: "string" }, { type: "integer" }];
const open = (properties) => ({ type: "object", properties });

describe("a change to a verb's value", () => {
  it.each([
    [closed({}), closed({ a: text }), "compatible field-added v.a"],
    [closed({}), closed({ a: text }, ["a"]), "breaking field-added v.a"],
    [open({}), open({ a: text }), "breaking field-added v.a"],
    [closed({ a: text }), closed({}), "breaking field-removed v.a"],
    [closed({ a: text }), closed({ a: text }, ["a"]), "breaking field-required v.a"],
    [closed({ a: text }, ["a"]), closed({ a: text }), "compatible field-optional v.a"],
    [text, whole, "breaking type-changed v"],
    [whole, { type: "number" }, "compatible type-changed v"],
    [{}, text, "breaking type-changed v"],
    [text, { anyOf: [text, whole] }, "compatible variant-added v"],
    [{ anyOf: [text, whole] }, text, "breaking variant-removed v"],
    [
      { anyOf: [closed({ a: text }, ["a"]), closed({ b: text }, ["b"])] },
      closed({ a: text }, ["a"]),
      "breaking variant-removed v",
    ],
    [{ enum: ["a"] }, { enum: ["a", "b"] }, "compatible enum-value-added v"],
    [{ enum: ["a", "b"] }, { enum: ["a"] }, "breaking enum-value-removed v"],
    [
      { anyOf: [{ enum: ["a", "b"] }, text] },
      { anyOf: [{ const: "a" }, text] },
      "compatible enum-value-removed v",
    ],
    [{ ...whole, maximum: 5 }, { ...whole, maximum: 4 }, "breaking range-changed v"],
    [{ ...whole, minimum: 5 }, whole, "compatible range-changed v"],
    [{ type: "array" }, { type: "array", minItems: 1 }, "breaking range-changed v"],
    [text, { ...text, pattern: "^a" }, "breaking pattern-changed v"],
    [{ ...text, pattern: "^a" }, text, "compatible pattern-changed v"],
    [closed({ a: { default: 1 } }), closed({ a: { default: 2 } }), "compatible default-changed v.a"],
    [closed({ a: {} }), closed({ a: { deprecated: true } }), "compatible deprecated v.a"],
    [open({}), closed({}), "breaking object-closed v"],
    [closed({}), open({}), "compatible object-opened v"],
    [
      { anyOf: [whole, { type: "number" }] },
      { oneOf: [whole, { type: "number" }] },
      "breaking variants-overlap v",
    ],
  ])("from %j to %j is %s", (before, after, expected) => {
    expect(brief(diff(tinySchema({ v: before }), tinySchema({ v: after })))).toEqual([expected]);
  });
});

it("reports a change to a shared definition once, by its shortest path", () => {
  const shared = { $ref: "#/$defs/Shared" };
  const verbs = { deep: closed({ a: closed({ b: shared }) }), near: closed({ a: shared }) };
  const schemas = [5, 4].map((maximum) => tinySchema(verbs, { Shared: { ...whole, maximum } }));
  expect(brief(diff(...schemas))).toEqual(["breaking range-changed near.a"]);
});

it("judges what users receive the other way round", () => {
  const [before, after] = [modelOf("calling"), structuredClone(modelOf("calling"))];
  fieldsAt(after, "swaig_request.conversation_type")[0].shape.values.push("video");
  delete fieldsAt(after, "swaig_request.call_id")[0].required;
  objectsAt(after, "swaig_request")[0].fields.region = { shape: { kind: "string" }, required: true };
  fieldsAt(after, "action.hold.timeout")[0].required = true;
  expect(brief(diffModels(before, after))).toEqual([
    "breaking field-required action.hold.timeout",
    "breaking field-optional swaig_request.call_id",
    "breaking enum-value-added swaig_request.conversation_type",
    "compatible field-added swaig_request.region",
  ]);
});

it("keeps a schema's names as plain text", () => {
  const name = "`a` <img src=x> @everyone\n# [b](http://c) \u001b[31m";
  const changes = diff(tinySchema({}), tinySchema({ [name]: {} })).concat(
    diff(tinySchema({ v: { const: "a" } }), tinySchema({ v: { enum: ["a", name] } })),
    diff(tinySchema({ v: text }), tinySchema({ v: { ...text, pattern: "<b>x *y* @z www.a.b" } })),
  );
  const markdown = renderMarkdown([{ title: "Title", changes }]);
  const outsideCode = markdown.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, "").replace(/^(##+|-) /gm, "");
  expect(changes).toHaveLength(3);
  expect(outsideCode).toMatch(/^[\w\s,;.:]*$/);
  expect(renderText([{ title: "Title", changes }])).not.toContain("\u001b");
});

describeShared("upstream's calling schema", () => {
  const reverse = (value) =>
    Array.isArray(value)
      ? value.map(reverse).toReversed()
      : value && typeof value === "object"
        ? Object.fromEntries(
            Object.entries(value)
              .toReversed()
              .map(([key, item]) => [key, key === "default" && Array.isArray(item) ? item : reverse(item)]),
          )
        : value;

  function edited(edit) {
    const schema = upstreamSchema("calling");
    for (const slot of slotsOf(schema)) edit(slot, schema);
    return schema;
  }

  const inlined = (names) => () =>
    edited(({ holder, key }, schema) => {
      const name = holder[key]?.$ref?.split("/").at(-1);
      if (!names.includes(name)) return;
      const { $ref: _, ...siblings } = holder[key];
      holder[key] = { ...schema.$defs[name], ...siblings };
    });

  it.each([
    ["itself", () => upstreamSchema("calling")],
    ["a reordered copy", () => reverse(upstreamSchema("calling"))],
    [
      "other prose",
      () =>
        edited(
          ({ holder, key }) =>
            /^(description|title)$/.test(key) && typeof holder[key] === "string" && (holder[key] = "Other."),
        ),
    ],
    [
      "inlined definitions",
      inlined([
        "SWMLVar",
        "AIParams",
        "Answer",
        "Action",
        "Section",
        "DataMap",
        "HangUpHookSWAIGFunction",
        "CallStatus",
      ]),
    ],
    [
      "renamed definitions",
      () => {
        const schema = edited(
          ({ holder, key }) => key === "$ref" && (holder[key] = holder[key].replace("$defs/", "$defs/New")),
        );
        schema.$defs = Object.fromEntries(
          Object.entries(schema.$defs).map(([name, value]) => [`New${name}`, value]),
        );
        return schema;
      },
    ],
  ])("does not differ from %s", (_, copy) => {
    expect(diff(upstreamSchema("calling"), copy())).toEqual([]);
  });

  it("gained five verbs, whose loss is breaking", () => {
    const [oldest, newest] = [upstreamSchema(history()[0]), upstreamSchema("calling")];
    const five = ["ai_sidecar", "stop_stream", "stream", "transcribe", "transcribe_stop"];
    const verbs = (changes) => brief(changes.filter(({ kind }) => kind.startsWith("verb-")));
    expect(verbs(diff(oldest, newest))).toEqual(five.map((name) => `compatible verb-added ${name}`));
    expect(verbs(diff(newest, oldest))).toEqual(five.map((name) => `breaking verb-removed ${name}`));
  });

  it("changed little enough between revisions to read in a minute", () => {
    const revisions = [...history(), "calling"].map(upstreamSchema);
    const reports = revisions.slice(1).map((after, index) => diff(revisions[index], after));
    expect(reports.map((changes) => changes.length)).toEqual([9, 31, 4, 28]);
    expect(brief(reports[3])).toContain("breaking type-changed ai.prompt.contexts.default.enter_fillers");
  });
});
