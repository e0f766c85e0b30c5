import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { staleNotes } from "../../codegen/hover.ts";
import { applyOverlay } from "../../codegen/overlay.ts";
import { coverage } from "../../runtime/model/covers.ts";
import { modelOf } from "../../runtime/model/embedded.ts";
import { fieldsAt, members, objectsAt, rootShape } from "../../runtime/model/navigate.ts";
import { readModel } from "../../runtime/model/read.ts";
import { deprecationAdvice, keyAdvice, patternAdvice } from "../../schema/advice.ts";
import { legacyBlanks, legacyKeys, legacyStrings } from "../../schema/legacy.ts";
import { overlays } from "../../schema/overlay.ts";
import { ROOT } from "../support/commands.ts";

const pinned = () => readModel(readFileSync(join(ROOT, "schema/calling.model.json"), "utf8"));

describe("the overlay", () => {
  it("only widens", () => {
    const [upstream, ours] = [pinned(), modelOf("calling")];
    const documents = [rootShape(ours, "document")!, rootShape(upstream, "document")!] as const;
    expect(coverage(ours, upstream)(...documents)).toBe(true);
    expect(coverage(upstream, ours)(documents[1], documents[0])).toBe(false);
  });

  it("has no needless patch, until upstream catches up", () => {
    const once = applyOverlay(pinned(), overlays.calling);
    expect(once.needless).toEqual([]);
    const twice = applyOverlay(once.model, overlays.calling);
    expect(twice.needless).toEqual(overlays.calling);
  });

  it("merges an action that upstream gains in a narrower form", () => {
    const [patch] = overlays.calling.filter(({ reason }) => reason.includes("wait_for_user"));
    const narrow = {
      ...patch!,
      shape: { kind: "object", fields: { wait_for_user: { shape: { kind: "boolean" }, required: true } } },
    };
    const { model } = applyOverlay(applyOverlay(pinned(), [narrow]).model, [patch!]);
    expect(members(model, "action").filter(({ name }) => name === "wait_for_user")).toHaveLength(1);
  });

  it("stops on a patch whose target is gone, and names it", () => {
    const model = pinned();
    for (const object of objectsAt(model, "ai.params")) delete object.fields.attention_timeout;
    expect(() => applyOverlay(model, overlays.calling)).toThrow(
      /patch at ai\.params\.attention_timeout .* lost its target/,
    );
  });
});

describe("what we write about the schema", () => {
  it("has notes that all match a field, and tells of one that does not", () => {
    expect([...staleNotes(modelOf("calling")), ...staleNotes(modelOf("messaging"))]).toEqual([]);
    const model = structuredClone(modelOf("calling"));
    for (const object of objectsAt(model, "prompt")) delete object.fields.max_digits;
    expect(staleNotes(model)).toEqual(["prompt.max_digits"]);
  });

  it("has advice that all matches a field or its object", () => {
    const fields = Object.keys({ ...deprecationAdvice, ...patternAdvice, ...legacyBlanks, ...legacyStrings });
    const holders = Object.keys({ ...keyAdvice.calling, ...legacyKeys }).map((path) =>
      path.replace(/\.\w+$/, ""),
    );
    expect([...fields, ...holders].filter((path) => fieldsAt(modelOf("calling"), path).length === 0)).toEqual(
      [],
    );
  });
});
