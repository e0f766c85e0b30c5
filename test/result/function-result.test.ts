import { describe, expect, it } from "vitest";
import { FunctionResult, isFunctionResult } from "../../runtime/result/function-result.ts";
import { swml } from "../../runtime/swml/index.ts";
import { diagnosticsOfTool } from "../datamap/documents.ts";

const document = (...main) => ({ version: "1.0.0", sections: { main } });
const runs = (...main) => ({ SWML: document(...main) });
const leaves = (transfer, ...main) => ({ transfer, SWML: document(...main) });
const [TO, FROM] = ["+15551234567", "+15559876543"];
const PAYMENTS = "https://pay.example.com/hook";
const paid = { set: { ai_response: expect.stringContaining("${pay_result}") } };

/** Titles a row by its own call. */
const titled = (rows) =>
  rows.map((row) => [String(row[0]).replace(/\s+/g, " ").replace("(r) => r.", ""), ...row]);

describe("actions on the wire", () => {
  it.each(
    titled([
      [(r) => r.addAction("hangup", true), { hangup: true }],
      [(r) => r.addAction("play", "welcome.mp3"), { playback_bg: { file: "welcome.mp3" } }],
      [(r) => r.addAction("set_global_data", { id: "1" }), { set_global_data: { id: "1" } }],
      [
        (r) => r.addActions([{ play: "a.mp3" }, { stop: true }]),
        { playback_bg: { file: "a.mp3" } },
        { stop: true },
      ],
      [(r) => r.connect(TO), leaves(true, { connect: { to: TO } })],
      [
        (r) => r.connect("help@example.com", false, FROM),
        leaves(false, { connect: { to: "help@example.com", from: FROM } }),
      ],
      [(r) => r.connect({ to: TO, timeout: 20 }), leaves(true, { connect: { to: TO, timeout: 20 } })],
      [
        (r) => r.swmlTransfer(TO, "Back", false),
        leaves(false, { set: { ai_response: "Back" } }, { connect: { to: TO } }),
      ],
      [
        (r) => r.swmlTransfer("https://u:p@example.com/swml", "Back"),
        leaves(
          true,
          { set: { ai_response: "Back" } },
          { transfer: { dest: "https://u:p@example.com/swml" } },
        ),
      ],
      [(r) => r.sipRefer("sip:a@example.com"), runs({ sip_refer: { to_uri: "sip:a@example.com" } })],
      [(r) => r.hangup(), { hangup: true }],
      [(r) => r.hold().hold(60).hold("5m"), { hold: 300 }, { hold: 60 }, { hold: "5m" }],
      [(r) => r.stop(), { stop: true }],
      [(r) => r.say("Wait"), { say: "Wait" }],
      [(r) => r.playBackgroundFile("a.mp3"), { playback_bg: { file: "a.mp3" } }],
      [(r) => r.playBackgroundFile("a.wav", true), { playback_bg: { file: "a.wav", wait: true } }],
      [(r) => r.stopBackgroundFile(), { stop_playback_bg: true }],
      [(r) => r.updateGlobalData({ a: 1 }), { set_global_data: { a: 1 } }],
      [
        (r) => r.removeGlobalData("a").removeGlobalData(["b", "c"]),
        { unset_global_data: "a" },
        { unset_global_data: ["b", "c"] },
      ],
      [
        (r) => r.setMetadata({ a: 1 }).removeMetadata(["b"]),
        { set_meta_data: { a: 1 } },
        { unset_meta_data: ["b"] },
      ],
      [(r) => r.setEndOfSpeechTimeout(300), { end_of_speech_timeout: 300 }],
      [(r) => r.setSpeechEventTimeout(5000), { speech_event_timeout: 5000 }],
      [
        (r) => r.waitForUser().waitForUser(false, null, false),
        { wait_for_user: true },
        { wait_for_user: false },
      ],
      [(r) => r.waitForUser(null, null, true), { wait_for_user: "answer_first" }],
      [
        (r) =>
          r.toggleFunctions([
            { name: "tool", enabled: true },
            { function: "tool", active: false },
          ]),
        {
          toggle_functions: [
            { function: "tool", active: true },
            { function: "tool", active: false },
          ],
        },
      ],
      [(r) => r.enableFunctionsOnTimeout(false), { functions_on_speaker_timeout: false }],
      [(r) => r.enableExtensiveData(true), { extensive_data: true }],
      [
        (r) => r.updateSettings({ temperature: 0.8, max_tokens: 150, end_of_speech_timeout: 800 }),
        { settings: { temperature: 0.8, "max-tokens": 150 } },
        { end_of_speech_timeout: 800 },
      ],
      [
        (r) => r.switchContext("A", "B", false, false),
        { context_switch: { system_prompt: "A", user_prompt: "B" } },
      ],
      [
        (r) => r.switchContext("A", null, true, true),
        { context_switch: { system_prompt: "A", consolidate: true, full_reset: true } },
      ],
      [(r) => r.simulateUserInput("Help"), { user_input: "Help" }],
      [
        (r) => r.swmlChangeStep("next").swmlChangeContext("default"),
        { change_step: "next" },
        { change_context: "default" },
      ],
      [
        (r) => r.addDynamicHints(["Oslo"]).clearDynamicHints(),
        { add_dynamic_hints: ["Oslo"] },
        { clear_dynamic_hints: {} },
      ],
      [
        (r) => r.replaceInHistory().replaceInHistory("Paid"),
        { replace_in_history: true },
        { replace_in_history: "Paid" },
      ],
      [
        (r) => r.sendSms({ to_number: TO, from_number: FROM, body: "Hi" }),
        runs({ send_sms: { to_number: TO, from_number: FROM, body: "Hi" } }),
      ],
      [
        (r) =>
          r.sendSms({
            to_number: TO,
            from_number: FROM,
            body: "Hi",
            media: ["https://example.com/a.pdf"],
            tags: ["a"],
          }),
        runs({
          send_sms: {
            to_number: TO,
            from_number: FROM,
            body: "Hi",
            media: ["https://example.com/a.pdf"],
            tags: ["a"],
          },
        }),
      ],
      [(r) => r.recordCall(), runs({ record_call: {} })],
      [
        (r) =>
          r.recordCall({
            control_id: "c",
            stereo: true,
            direction: "both",
            terminators: "#*",
            initial_timeout: 0,
            max_length: 300,
          }),
        runs({
          record_call: {
            control_id: "c",
            stereo: true,
            direction: "both",
            terminators: "#*",
            initial_timeout: 0,
            max_length: 300,
          },
        }),
      ],
      [
        (r) => r.stopRecordCall().stopRecordCall("c"),
        runs({ stop_record_call: {} }),
        runs({ stop_record_call: { control_id: "c" } }),
      ],
      [(r) => r.joinRoom("room_1"), runs({ join_room: { name: "room_1" } })],
      [(r) => r.joinConference("sales"), runs({ join_conference: { name: "sales" } })],
      [
        (r) => r.joinConference({ name: "sales", muted: true }),
        runs({ join_conference: { name: "sales", muted: true } }),
      ],
      [
        (r) => r.pay(PAYMENTS, "dtmf", "https://example.com/s", 30, 3),
        runs(paid, {
          pay: {
            payment_connector_url: PAYMENTS,
            input: "dtmf",
            status_url: "https://example.com/s",
            timeout: 30,
            max_attempts: 3,
          },
        }),
      ],
      [
        (r) =>
          r.pay({
            payment_connector_url: PAYMENTS,
            aiResponse: "Thank them",
            prompts: [
              FunctionResult.createPaymentPrompt(
                "card_number",
                [FunctionResult.createPaymentAction("say", "Card?")],
                null,
                null,
              ),
            ],
            parameters: [FunctionResult.createPaymentParameter("merchant_id", "1")],
          }),
        runs(
          { set: { ai_response: "Thank them" } },
          {
            pay: {
              payment_connector_url: PAYMENTS,
              prompts: [{ for: "payment-card-number", actions: [{ type: "Say", phrase: "Card?" }] }],
              parameters: [{ name: "merchant_id", value: "1" }],
            },
          },
        ),
      ],
      [(r) => r.tap("wss://example.com"), runs({ tap: { uri: "wss://example.com", direction: "both" } })],
      [
        (r) => r.tap("rtp://example.com:5004", "c", "hear", "PCMA"),
        runs({ tap: { uri: "rtp://example.com:5004", control_id: "c", direction: "listen", codec: "PCMA" } }),
      ],
      [(r) => r.stopTap().stopTap("c"), runs({ stop_tap: {} }), runs({ stop_tap: { control_id: "c" } })],
      [(r) => r.executeSwml(document({ play: { url: "say:Hi" } }), false), runs({ play: { url: "say:Hi" } })],
      [(r) => r.executeSwml(JSON.stringify(document({ hangup: {} })), true), leaves(true, { hangup: {} })],
      [(r) => r.executeSwml(swml().connect({ to: TO })), leaves(false, { connect: { to: TO } })],
      [(r) => r.swmlUserEvent({ a: 1 }), runs({ user_event: { event: { a: 1 } } })],
      [
        (r) => r.executeRpc("m", { a: 1 }, "c", "n"),
        runs({ execute_rpc: { method: "m", call_id: "c", node_id: "n", params: { a: 1 } } }),
      ],
      [
        (r) => r.rpcDial(TO, FROM, "https://example.com/swml"),
        runs({
          execute_rpc: {
            method: "dial",
            params: {
              devices: { type: "phone", params: { to_number: TO, from_number: FROM } },
              dest_swml: "https://example.com/swml",
            },
          },
        }),
      ],
      [
        (r) => r.rpcAiMessage("c", "Hi"),
        runs({
          execute_rpc: { method: "ai_message", call_id: "c", params: { role: "system", message_text: "Hi" } },
        }),
      ],
      [
        (r) => r.rpcAiGlobalData("c", { a: 1 }),
        runs({ execute_rpc: { method: "ai_message", call_id: "c", params: { global_data: { a: 1 } } } }),
      ],
      [(r) => r.rpcAiUnhold("c"), runs({ execute_rpc: { method: "ai_unhold", call_id: "c" } })],
    ]),
  )("%s", (_title, add, ...action) => {
    const output = add(new FunctionResult()).toMap();
    expect(output).toStrictEqual({ action });
    expect(diagnosticsOfTool({ function: "tool", description: "-", data_map: { output } })).toEqual([]);
  });

  it("puts a final transfer's flag before its SWML", () => {
    const result = new FunctionResult()
      .connect(TO)
      .executeSwml(document({ hangup: {} }), true)
      .swmlTransfer(TO, "x");
    expect(result.toJson().match(/\{"transfer":true,"SWML":/g)).toHaveLength(3);
  });
});

describe("what the platform would ignore", () => {
  it.each(
    titled([
      [(r) => r.addAction("send_sms", [TO, "Ready"]), "Use sendSms("],
      [(r) => r.addActions([{ wait: 5000 }]), "Use hold("],
      [(r) => r.addAction("start_playback", { file: "a" }), "playBackgroundFile"],
      [(r) => r.addAction("stop_playback", true), "stopBackgroundFile"],
      [(r) => r.addAction("set_volume", "3"), "a play step"],
      [(r) => r.addAction("restart_service", {}), "handler"],
      [(r) => r.addAction("check_status", {}), "handler"],
      [(r) => r.addAction("set_global_dta", {}), "set_global_data"],
      [(r) => r.addActions([{ say: "a", hangup: true }]), /say|hangup/],
      [(r) => r.addActions([{ transfer: true }]), /SWML/],
      [(r) => r.addActions([null]), "Invalid action"],
      [(r) => r.say(undefined), "Invalid action"],
      [(r) => r.hold(901), "900"],
      [(r) => r.connect(15551234567), /quote|string/i],
      [(r) => r.connect(""), "empty"],
      [(r) => r.executeSwml(null), "must be an object"],
      [(r) => r.connect(undefined), /"to"/],
      [(r) => r.waitForUser(true, 10000, false), "attention_timeout"],
      [(r) => r.toggleFunctions([{ name: "a", enabled: true, timeout: 30000 }]), "from a later result"],
      [(r) => r.toggleFunctions([{ name: "a", enable: true }]), /enabled/],
      [(r) => r.updateSettings({ voice: "x" }), "temperature, confidence"],
      [(r) => r.switchContext(null, null, false, true), "needs a system prompt"],
      [(r) => r.switchContext(null, null, true, false), "swmlChangeContext"],
      [(r) => r.sendSms(TO, FROM, "Hi"), "to_number"],
      [(r) => r.sendSms({ to_number: TO, from_number: FROM }), /body.*media/s],
      [(r) => r.recordCall("c", true), "must be an object"],
      [(r) => r.recordCall({ direction: "inbound" }), /speak.*listen.*both/],
      [(r) => r.pay(PAYMENTS, "speech"), "dtmf"],
      [(r) => r.tap("sip:quality@example.com", "c", "both", "G722"), "rtp://, ws:// or wss://"],
      [(r) => r.tap("wss://example.com", "c", "both", "G722"), /PCMU.*PCMA/],
      [(r) => r.executeSwml(document({ say: { text: "Hi" } })), "say:"],
      [(r) => r.executeSwml(document({ goto: { label: "nowhere" } })), "nowhere"],
      [(r) => r.executeSwml("sections: {}"), "JSON"],
      [(r) => r.addAction("SWML", document({ execute: { dest: "missing" } })), "missing"],
      [(r) => r.rpcAiMessage("c", null), "needs a message"],
      [(r) => r.setResponse({ total: 3 }), "JSON.stringify"],
    ]),
  )("%s", (_title, add, message) => {
    const result = new FunctionResult();
    expect(() => add(result)).toThrow(message);
    expect(result.getActions()).toEqual([]);
  });

  it("goes through the escape hatch", () => {
    expect(new FunctionResult().addUncheckedAction("brand_new", 1).toMap()).toEqual({
      action: [{ brand_new: 1 }],
    });
  });
});

describe("the envelope", () => {
  it.each([
    [new FunctionResult("Sunny"), { response: "Sunny" }],
    [new FunctionResult(), { response: "Done." }],
    [new FunctionResult().setResponse("Found").setPostProcess(true), { response: "Found" }],
    [
      new FunctionResult("Bye", true).hangup(),
      { response: "Bye", action: [{ hangup: true }], post_process: true },
    ],
    [
      new FunctionResult().setToolResponse("held", "Say so"),
      { response: { tool_result: "held", tool_prompt: "Say so" } },
    ],
  ])("%j", (result, wire) => {
    expect(result.toMap()).toStrictEqual(wire);
    expect(JSON.stringify(result)).toBe(result.toJson());
    expect(JSON.parse(result.toJson())).toEqual(wire);
  });

  it("reads back what was set, in order", () => {
    const result = new FunctionResult("Hi").setPostProcess(true).say("a").stop();
    expect([result.getResponse(), result.isPostProcess()]).toEqual(["Hi", true]);
    expect(result.getActions()).toEqual([{ say: "a" }, { stop: true }]);
  });

  it("is recognised by a registered symbol", () => {
    const candidates = [
      new FunctionResult(),
      { [Symbol.for("swmlkit.FunctionResult")]: true },
      { response: "x" },
      null,
    ];
    expect(candidates.map(isFunctionResult)).toEqual([true, true, false, false]);
  });
});
