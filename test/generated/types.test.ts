import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isGlobalName } from "../../codegen/identifiers.ts";
import { modelOf } from "../../runtime/model/embedded.ts";
import { allShapes } from "../../runtime/model/navigate.ts";
import { isCallingDocument } from "../../runtime/swml/index.ts";
import { ROOT } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";
import { sampleDocuments } from "../support/samples.ts";
import { corpusValues } from "../support/schemas.ts";
import { describeShared } from "../support/shared.ts";

const IMPORTS = `import { actions, messaging, swml, verbs } from "swmlkit/swml";
import type { CallingDocument, CallingStep, DebugEvent, MessagingDocument, SwaigAction, SwaigRequest } from "swmlkit/swml";
declare const request: SwaigRequest, event: DebugEvent;`;

const REFUSED = [
  'verbs.prompt({ play: "say:Hi", max_digit: 1 })',
  "verbs.prompt({ max_digits: 1 })",
  "verbs.connect()",
  'verbs.hangup({ reason: "bored" })',
  'verbs.prompt({ play: "say:Hi", max_digits: "ten" })',
  'verbs.pay({ payment_connector_url: "x", timeout: "ten" })',
  'verbs.play({ url: "say:Hi", urls: ["say:Hi"] })',
  'verbs.connect({ to: "a", serial: [] })',
  "({ answer: {}, hangup: {} }) satisfies CallingStep",
  '({ say: "a", stop: true }) satisfies SwaigAction',
  '({ say: "Hello" }) satisfies CallingStep',
  "verbs.sendSms(5)",
  "verbs.hangup(5)",
  "verbs.denoise({ level: 1 })",
  'verbs.ai({ prompt: "Be brief" })',
  'verbs.ai({ prompt: { text: "" }, params: { attention_timeout: "ten" } })',
  'verbs.ai({ prompt: { text: "" }, SWAIG: { functions: [{ function: "f" }] } })',
  'verbs.ai({ prompt: { text: "", contexts: { other: { steps: [] } } } })',
  'swml().section("a", (s) => s.reply("Hi"))',
  'messaging().play({ url: "say:Hi" })',
  'actions.hold("soon")',
  "request.caller_id_number",
];

const ACCEPTED = [
  'verbs.prompt({ play: "say:Hi", max_digits: "${x}" })',
  'verbs.sleep("%{x}")',
  'verbs.ai({ prompt: { text: "" }, params: { ai_model: "a-newer-model", a_newer_param: 1 } })',
  'actions.hold("5m")',
  "request.argument.parsed[0] satisfies object | undefined",
  "event.session_end?.duration_ms satisfies number | undefined",
];

function literals(type: string, documents: unknown[]) {
  return documents.map((document, index) => `export const ${type}${index}: ${type} = ${JSON.stringify(document)};`).join("\n");
}

describe("the generated types", () => {
  it("refuse mistakes and accept variables", async () => {
    const refused = REFUSED.map((line) => `// @ts-expect-error\n${line};`);
    expect(await compileErrors({ "uses.ts": [IMPORTS, ...refused, ...ACCEPTED].join(";\n") })).toBe("");
  });

  it("accept documents drawn from the model", async () => {
    const documents = sampleDocuments(modelOf("calling"), 200, 5).filter(isCallingDocument);
    expect(await compileErrors({ "drawn.ts": `${IMPORTS}\n${literals("CallingDocument", documents)}` })).toBe("");
  });

  it.each(["calling", "messaging"] as const)("of %s have exact types and plain names", (dialect) => {
    const code = readFileSync(join(ROOT, `generated/${dialect}/types.ts`), "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
    const names = Array.from(code.matchAll(/^export (?:type|interface) (\w+)/gm), (match) => match[1]!);
    expect(code).not.toMatch(/\bany\b/);
    expect(code.match(/\bunknown\b/g)).toHaveLength(allShapes(modelOf(dialect)).filter(({ kind }) => kind === "any").length);
    expect(names.filter((name) => /\d$/.test(name) || isGlobalName(name))).toEqual([]);
    expect(["Record", "Set", "Request"].map(isGlobalName)).toEqual([true, true, true]);
  });
});

describeShared("the generated types, on the corpus", () => {
  it("accept every schema-valid document", async () => {
    const calling = literals("CallingDocument", corpusValues("calling").filter(isCallingDocument));
    const messaging = literals("MessagingDocument", corpusValues("messaging"));
    expect(await compileErrors({ "corpus.ts": [IMPORTS, calling, messaging].join("\n") })).toBe("");
  });
});
