import type { AiConfig, CallingDocument, CallingStep } from "../../generated/calling/types.ts";
import { renderMarkdown, toWirePom } from "../pom/index.ts";
import type { PomSection } from "../pom/index.ts";
import type { Draft } from "./draft.ts";
import { postPromptUrl, swaigUrl } from "./links.ts";
import { callbackUrl } from "./template.ts";
import type { Toolbox } from "./toolbox.ts";
import type { KnownAiParams, Swaig } from "./wire.ts";

const DEFAULT_PROMPT = "You are a helpful assistant on a phone call.";

/**
 * An unchanged part gives the very same object again, whose JSON is then already known. Only the shared
 * configuration's parts are kept: those of views would just burden the garbage collector.
 */
function remembering<Part extends object, Wire>(
  convert: (part: Part) => Wire,
): (part: Part, draft: Draft) => Wire {
  const known = new WeakMap<Part, Wire>();
  return (part, { base }) => {
    const wire = known.get(part) ?? convert(part);
    if (!base) known.set(part, wire);
    return wire;
  };
}

const wireSection = /* @__PURE__ */ remembering((section: PomSection) => toWirePom([section])[0]!);
const wireFunctions = /* @__PURE__ */ remembering((tools: Toolbox) =>
  [...tools.values()].map(({ swaig }) => swaig),
);

function listed<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function filled<Fields extends object>(fields: Fields): Fields | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** The platform takes text or sections, so an agent with both gets its sections as Markdown. */
function promptOf(draft: Draft): AiConfig["prompt"] {
  const { promptText, pom, promptParams, skills, contexts: builder } = draft.config;
  const contexts = builder?.build();
  const sections = skills.reduce((all, { parts }) => all.concat(parts?.sections ?? []), pom);
  if (!promptText && sections.length > 0)
    return { pom: sections.map((section) => wireSection(section, draft)), contexts, ...promptParams };
  const text =
    sections.length > 0 ? `${promptText}\n\n${renderMarkdown(sections)}` : promptText || DEFAULT_PROMPT;
  return { text, contexts, ...promptParams };
}

function swaigOf(draft: Draft): Swaig | undefined {
  const { config } = draft;
  if (config.tools.size === 0 && config.webHookUrl === undefined) return filled(config.swaig);
  return {
    defaults: { web_hook_url: swaigUrl(config) },
    functions: listed(wireFunctions(config.tools, draft)),
    ...config.swaig,
  };
}

function aiOf(draft: Draft): AiConfig {
  const { config } = draft;
  const { postPrompt, debugLevel } = config;
  let { hints, globalData, params } = config;
  for (const { parts } of config.skills) {
    if (parts?.hints.length) hints = [...hints, ...parts.hints];
    if (parts && filled(parts.globalData)) globalData = { ...parts.globalData, ...globalData };
  }
  if (debugLevel !== undefined) {
    const debugging: KnownAiParams = {
      debug_webhook_url: callbackUrl("/debug_events"),
      debug_webhook_level: debugLevel,
    };
    params = { ...debugging, ...params };
  }
  return {
    prompt: promptOf(draft),
    post_prompt: postPrompt ? { text: postPrompt, ...config.postPromptParams } : undefined,
    post_prompt_url: postPromptUrl(config),
    languages: listed(config.languages),
    hints: listed(hints),
    pronounce: listed(config.pronunciations),
    params: filled(params),
    global_data: filled(globalData),
    SWAIG: swaigOf(draft),
  };
}

export function agentDocument(draft: Draft): CallingDocument {
  const { config } = draft;
  const main: CallingStep[] = [...config.preAnswer];
  if (config.answer) main.push({ answer: config.answer });
  if (config.recording) main.push({ record_call: config.recording });
  main.push(...config.postAnswer, { ai: aiOf(draft) }, ...config.postAi);
  return { version: "1.0.0", sections: { ...(config.document as CallingDocument).sections, main } };
}
