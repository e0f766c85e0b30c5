import { describe, expect, it, vi } from "vitest";
import { ContextBuilder } from "../../runtime/contexts/index.ts";
import { validate } from "../../runtime/validate/validate.ts";

function diagnosticsOf(builder, names = ["diagnose"]) {
  const functions = names.map((name) => ({
    function: name,
    description: "-",
    web_hook_url: "https://example.com",
  }));
  const ai = { prompt: { text: "Help", contexts: builder.build() }, SWAIG: { functions } };
  return validate({ sections: { main: [{ ai }] } }).diagnostics;
}

function expectWire(builder, wire) {
  expect(builder.build()).toStrictEqual(wire);
  expect(diagnosticsOf(builder)).toEqual([]);
}

function oneStep() {
  const builder = new ContextBuilder();
  const context = builder.addContext("default");
  return { builder, context, step: context.addStep("one").setText("One") };
}

describe("on the wire", () => {
  it("renders steps from text or sections", () => {
    const builder = new ContextBuilder();
    const context = builder.addContext("default");
    context
      .addStep("welcome")
      .setText("Hello")
      .setStepCriteria("Need stated")
      .setValidSteps(["next"])
      .setFunctions("none");
    context
      .addStep("sort")
      .addSection("Task", "Sort it")
      .addBullets("Kinds", ["a", "b"])
      .setFunctions(["diagnose"])
      .setEnd(true);
    const pom = [
      { title: "Task", body: "Sort it" },
      { title: "Kinds", bullets: ["a", "b"] },
    ];
    const steps = [
      { name: "welcome", text: "Hello", step_criteria: "Need stated", valid_steps: ["next"], functions: [] },
      { name: "sort", pom, functions: ["diagnose"], end: true },
    ];
    expectWire(builder, { default: { steps } });
  });

  it("renders every field of a step", () => {
    const { builder, context, step } = oneStep();
    step.setSkipUserTurn(true).setSkipToNextStep(true).setHistory("hide").setValidContexts(["default"]);
    step.setResetSystemPrompt("S").setResetUserPrompt("U").setResetConsolidate(true).setResetFullReset(false);
    step
      .addGatherQuestion("name", "Name?")
      .setGatherInfo({ output_key: "caller", completion_action: "next_step" });
    step.addGatherQuestion("age", "Age?", { type: "integer", confirm: true });
    context.addStep("two").setText("Old").clearSections().addSection("New", "Text");
    const questions = [
      { key: "name", question: "Name?" },
      { key: "age", question: "Age?", type: "integer", confirm: true },
    ];
    const one = {
      name: "one",
      text: "One",
      skip_user_turn: true,
      skip_to_next_step: true,
      history: "hide",
      valid_contexts: ["default"],
      reset: { system_prompt: "S", user_prompt: "U", consolidate: true, full_reset: false },
      gather_info: { questions, output_key: "caller", completion_action: "next_step" },
    };
    expectWire(builder, {
      default: { steps: [one, { name: "two", pom: [{ title: "New", body: "Text" }] }] },
    });
  });

  it("renders every field of a context", () => {
    const { builder, context } = oneStep();
    context.setPrompt("Be brief").setValidContexts(["billing"]).setValidSteps(["one"]).setInitialStep("one");
    const billing = builder.addContext("billing").setSystemPrompt("S").setUserPrompt("U").setPostPrompt("P");
    billing.setConsolidate(true).setFullReset(true).setIsolated(true).setHistory("keep");
    billing.addSection("Desk", "Billing").addBullets("Does", ["Refunds"]).addStep("one").setText("One");
    billing
      .setEnterFillers({ default: ["Hi"] })
      .addEnterFiller("es", ["Hola"])
      .addExitFiller("en-US", ["Bye"]);
    const steps = [{ name: "one", text: "One" }];
    expectWire(builder, {
      default: {
        steps,
        text: "Be brief",
        valid_contexts: ["billing"],
        valid_steps: ["one"],
        initial_step: "one",
      },
      billing: {
        steps,
        pom: [
          { title: "Desk", body: "Billing" },
          { title: "Does", bullets: ["Refunds"] },
        ],
        system_prompt: "S",
        user_prompt: "U",
        post_prompt: "P",
        consolidate: true,
        full_reset: true,
        isolated: true,
        history: "keep",
        enter_fillers: { default: ["Hi"], es: ["Hola"] },
        exit_fillers: { "en-US": ["Bye"] },
      },
    });
  });

  it("starts in the first context when none is called default, and keeps its name reachable", () => {
    const builder = new ContextBuilder();
    builder.addContext("greeting").addStep("welcome").setText("Hello").setValidContexts(["1"]);
    builder.addContext("1").addStep("menu").setText("Choose").setValidContexts(["greeting"]);
    const greeting = { steps: [{ name: "welcome", text: "Hello", valid_contexts: ["1"] }] };
    const menu = { steps: [{ name: "menu", text: "Choose", valid_contexts: ["greeting"] }] };
    expectWire(builder, { default: greeting, greeting, 1: menu });

    builder.addContext("default").addStep("real").setText("Start");
    expect(builder.build().default.steps[0].name).toBe("real");
  });

  it("moves and removes", () => {
    const { builder, context } = oneStep();
    const two = context.addStep("two").setText("2");
    context.addStep("three").setText("3");
    context.moveStep("three", 0).removeStep("two").getStep("one").setText("1");
    expectWire(builder, {
      default: {
        steps: [
          { name: "three", text: "3" },
          { name: "one", text: "1" },
        ],
      },
    });
    expect(() => two.setText("x")).toThrow('"two" has been removed');
    expect(builder.clone().reset().build()).toBeUndefined();
    expect(builder.removeContext("default").getContext("default")).toBeUndefined();
  });
});

describe("mistakes", () => {
  it.each([
    ['already a context "default"', ({ builder }) => builder.addContext("default")],
    ['already has a step "one"', ({ context }) => context.addStep("one")],
    ['Step "one" takes either text or sections', ({ step }) => step.addSection("A", "b")],
    [
      'Context "default" takes either text or sections',
      ({ context }) => context.addBullets("A", ["b"]).setPrompt("c"),
    ],
    [
      'Step "two" of context "default" has no instructions',
      ({ builder, context }) => context.addStep("two") && builder.build(),
    ],
  ])("throws: %s", (message, mistake) => {
    expect(() => mistake(oneStep())).toThrow(message);
  });

  it.each([
    ["nowhere", ({ step }) => step.setValidSteps(["nowhere"])],
    ["elsewhere", ({ step }) => step.setValidContexts(["elsewhere"])],
    ["undefined_tool", ({ step }) => step.setFunctions(["undefined_tool"])],
    ["question", ({ step }) => step.setGatherInfo()],
    ["step", ({ builder }) => builder.addContext("manager").setSystemPrompt("You are a manager")],
  ])("leaves the validator to name: %s", (word, mistake) => {
    const parts = oneStep();
    mistake(parts);
    expect(diagnosticsOf(parts.builder)).toMatchObject([
      { severity: "error", message: expect.stringContaining(word) },
    ]);
  });
});

describe("copies", () => {
  it("share the rendered object until one changes, and never affect each other", () => {
    const { builder, step } = oneStep();
    const copy = builder.clone();
    const before = copy.build();
    expect(builder.build()).toBe(before);

    copy.getContext("default").getStep("one").setText("Tenant");
    expect(builder.build()).toBe(before);
    step.setText("Base");
    expect([before, copy.build(), builder.build()].map((wire) => wire.default.steps[0].text)).toEqual([
      "One",
      "Tenant",
      "Base",
    ]);
  });

  it("report their own changes only", () => {
    const [onBase, onCopy] = [vi.fn(), vi.fn()];
    const base = new ContextBuilder(onBase);
    base.addContext("default");
    base.clone(onCopy).getContext("default").addStep("one").setText("One");
    expect([onBase.mock.calls.length, onCopy.mock.calls.length]).toEqual([1, 2]);
  });

  it("do not follow a list that the caller changes later", () => {
    const { builder, step } = oneStep();
    const names = ["diagnose"];
    step.setFunctions(names);
    names.push("other");
    expect(builder.build().default.steps[0].functions).toEqual(["diagnose"]);
  });
});
