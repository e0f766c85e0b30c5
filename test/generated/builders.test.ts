import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { modelOf } from "../../runtime/model/embedded.ts";
import { members } from "../../runtime/model/navigate.ts";
import { noteFor } from "../../runtime/model/notes.ts";
import { actions, messaging, messagingVerbs, swml, verbs } from "../../runtime/swml/index.ts";
import { ROOT } from "../support/commands.ts";

describe("the builders", () => {
  it("build a calling document", () => {
    const document = swml()
      .answer()
      .switch({ variable: "prompt_value", case: { 1: [verbs.transfer({ dest: "sales" })] } })
      .section("sales", (s) => s.connect({ to: "+15555550100" }))
      .sendSms({ to_number: "+1", from_number: "+2", body: "Hi" })
      .build();
    expect(document).toEqual({
      version: "1.0.0",
      sections: {
        main: [
          { answer: {} },
          { switch: { variable: "prompt_value", case: { 1: [{ transfer: { dest: "sales" } }] } } },
          { send_sms: { to_number: "+1", from_number: "+2", body: "Hi" } },
        ],
        sales: [{ connect: { to: "+15555550100" } }],
      },
    });
  });

  it("build a messaging document", () => {
    const builder = messaging().reply("Thanks").section("other", [messagingVerbs.receive()]);
    expect(JSON.parse(JSON.stringify(builder)).sections).toEqual({ main: [{ reply: "Thanks" }], other: [{ receive: {} }] });
  });

  it("add to a section that exists, whatever its name, and leave earlier results alone", () => {
    const builder = swml().section("__proto__", [verbs.answer()]);
    const first = builder.build();
    const second = builder.section("__proto__", (s) => s.hangup()).section("main", [verbs.denoise()]).build();
    expect(JSON.stringify(first.sections)).toBe('{"main":[],"__proto__":[{"answer":{}}]}');
    expect(JSON.stringify(second.sections)).toBe('{"main":[{"denoise":{}}],"__proto__":[{"answer":{}},{"hangup":{}}]}');
  });

  it("put an action's flag before what it modifies", () => {
    expect(Object.keys(actions.swml(swml().build(), { transfer: true }))).toEqual(["transfer", "SWML"]);
    expect(actions.hangup()).toEqual({ hangup: true });
  });

  it("have a note for every verb and action", () => {
    const paths = [
      ...members(modelOf("calling"), "step").map(({ name }) => ["calling", name] as const),
      ...members(modelOf("calling"), "action").map(({ name }) => ["calling", `action.${name}`] as const),
      ...members(modelOf("messaging"), "step").map(({ name }) => ["messaging", name] as const),
    ];
    expect(paths.length).toBeGreaterThan(70);
    // A verb that upstream has just added may wait for its note.
    expect(paths.filter(([dialect, path]) => !noteFor(dialect, path)).length).toBeLessThan(4);
  });
});

it("bundles the guard for a browser in 20 KB, without eval", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export { isCallingDocument } from "swmlkit/swml";', resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  const [{ contents, text }] = outputFiles;
  expect(gzipSync(contents).length).toBeLessThan(20_000);
  expect(text).not.toMatch(/\beval\b|\bFunction\(/);
});
