/** Documents of typical kinds and sizes, all valid under upstream's schema as it is. */
import type { CallingDocument, CallingStep, SWAIGFunction } from "../../generated/calling/types.ts";
import { swml } from "../../generated/calling/builder.ts";
import { verbs } from "../../generated/calling/verbs.ts";

const DEPARTMENTS = ["sales", "support", "billing"];

export function menu(): CallingDocument {
  const choices = DEPARTMENTS.map((dest, index) => [index + 1, [verbs.transfer({ dest })]]);
  const builder = swml()
    .answer()
    .label("menu")
    .prompt({
      play: "say:Welcome to Acme. Press 1 for sales, 2 for support or 3 for billing.",
      max_digits: 1,
      initial_timeout: 8,
    })
    .switch({
      variable: "prompt_value",
      case: Object.fromEntries(choices),
      default: [
        verbs.play({ url: "say:That is not one of the choices." }),
        verbs.goto({ label: "menu", max: 3 }),
      ],
    })
    .hangup();
  for (const [index, name] of DEPARTMENTS.entries()) {
    builder.section(name, (section) =>
      section
        .play({ url: `say:Please hold while we put you through to ${name}.` })
        .connect({ to: `+1555555010${index}`, from: "+15555550199", timeout: 30 })
        .hangup(),
    );
  }
  return builder.build();
}

function tool(index: number): SWAIGFunction {
  return {
    function: `look_up_${index}`,
    description: `Looks up a record of kind ${index} for the caller, and says what state it is in.`,
    parameters: {
      type: "object",
      properties: {
        reference: { type: "string", description: "The reference that the caller read out." },
        detail: { type: "string", enum: ["short", "full"], description: "How much to say." },
        count: { type: "integer", description: "How many records to return." },
      },
      required: ["reference"],
    },
    fillers: { "en-US": ["One moment.", "Let me check."] },
    web_hook_url: `https://agent.example.com/swaig/?tool=${index}`,
  };
}

export function agent(): CallingDocument {
  const pom = Array.from({ length: 10 }, (_, index) => ({
    title: `Topic ${index}`,
    body: "Answer briefly, check that you have understood, and never guess at an account's details.",
    bullets: [
      "Greet the caller by name once you know it.",
      "Read numbers back one digit at a time.",
      "Offer a person if the caller asks twice.",
    ],
  }));
  return swml()
    .answer()
    .recordCall({ format: "mp4", stereo: true })
    .ai({
      prompt: { pom, temperature: 0.3, top_p: 0.9 },
      post_prompt: { text: "Summarise the call as JSON." },
      post_prompt_url: "https://agent.example.com/post_prompt/",
      hints: DEPARTMENTS,
      languages: [{ name: "English", code: "en-US", voice: "rime.spore" }],
      params: { end_of_speech_timeout: 700, attention_timeout: 15_000, wait_for_user: false },
      SWAIG: { functions: Array.from({ length: 23 }, (_, index) => tool(index)) },
    })
    .build();
}

function branches(depth: number): CallingStep[] {
  const leaf = [
    verbs.set({ level: depth }),
    verbs.play({ url: `say:You are at level ${depth} of the menu.` }),
  ];
  if (depth === 0) return [...leaf, verbs.connect({ to: "+15555550100", timeout: 20 })];
  const [yes, no] = [branches(depth - 1), branches(depth - 1)];
  const choice =
    depth % 2 === 0
      ? verbs.switch({ variable: "prompt_value", case: { yes }, default: no })
      : verbs.cond([{ when: `level > ${depth}`, then: yes }, { else: no }]);
  return [...leaf, verbs.prompt({ play: "say:Say yes or no.", speech_timeout: 5 }), choice];
}

export function nested(): CallingDocument {
  return swml().steps(branches(9)).steps(branches(7)).build();
}

/** `cond` inside `else`, which takes Ajv exponential time on upstream's schema when `last` is wrong. */
export function elseChain(depth: number, last: unknown): unknown {
  let steps = [last];
  for (let level = 0; level < depth; level++) steps = [{ cond: [{ else: steps }] }];
  return { sections: { main: steps } };
}
