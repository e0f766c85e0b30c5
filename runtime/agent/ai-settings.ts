import { addSection, addSubsection, addToSection, findSection, toWirePom } from "../pom/index.ts";
import type { Pom, PomAddition, PomSection } from "../pom/index.ts";
import { checkAi, snapshot } from "./check.ts";
import type { Config } from "./config.ts";
import { checkUrl } from "./links.ts";
import { CHANGE, DRAFT, Service } from "./service.ts";
import type { AiParams, FunctionInclude, Hint, InternalFillers, Language, LlmParams } from "./wire.ts";
import type { McpServerEntry, NativeFunction, Pronunciation } from "./wire.ts";

export interface LanguageOptions extends Omit<Language, "name" | "code" | "voice" | "fillers"> {
  speechFillers?: string[];
  functionFillers?: string[];
}

type SectionOptions = Pick<PomSection, "numbered" | "numberedBullets" | "subsections">;
type FillerLanguage = keyof NonNullable<InternalFillers[keyof InternalFillers]>;

function checkedSection(subject: string, section: PomSection): PomSection {
  checkAi(subject, { prompt: { pom: toWirePom([section]) } });
  return section;
}

function checkedLlmParams(subject: string, params: LlmParams): LlmParams {
  if ("barge_confidence" in params) {
    throw new Error(
      `${subject}: SWML has no barge_confidence. Use confidence, or setParam("barge_min_words", …)`,
    );
  }
  const copy = snapshot(params);
  checkAi(subject, { post_prompt: { ...copy, text: "" } });
  return copy;
}

const MERGE_SWAIG: unique symbol = Symbol("mergeSwaig");

/** The half of `AgentBase` that fills in the `ai` verb. Each method checks what it is given, and keeps a copy. */
export abstract class AiSettings extends Service {
  setPromptText(text: string): this {
    checkAi("setPromptText", { prompt: { text } });
    return this[CHANGE]({ promptText: text });
  }

  /** What the model is asked when the conversation has ended. Its answer goes to `onSummary`. */
  setPostPrompt(text: string): this {
    checkAi("setPostPrompt", { post_prompt: { text } });
    return this[CHANGE]({ postPrompt: text });
  }

  setPromptLlmParams(params: LlmParams): this {
    const added = checkedLlmParams("setPromptLlmParams", params);
    return this[CHANGE]({ promptParams: { ...this[DRAFT].config.promptParams, ...added } });
  }

  setPostPromptLlmParams(params: LlmParams): this {
    const added = checkedLlmParams("setPostPromptLlmParams", params);
    return this[CHANGE]({ postPromptParams: { ...this[DRAFT].config.postPromptParams, ...added } });
  }

  /** Replaces all sections of the prompt. */
  setPromptPom(pom: Pom): this {
    return this[CHANGE]({
      pom: pom.map((section) => checkedSection("setPromptPom", section)).reduce(addSection, []),
    });
  }

  promptAddSection(
    title: string,
    body = "",
    bullets: readonly string[] = [],
    options?: SectionOptions,
  ): this {
    const section = checkedSection("promptAddSection", { title, body, bullets, ...options });
    return this[CHANGE]({ pom: addSection(this[DRAFT].config.pom, section) });
  }

  /** Appends bullets, or a paragraph and subsections too. A section that is not there is started. */
  promptAddToSection(title: string, content: readonly string[] | PomAddition): this {
    const addition = checkedSection(
      "promptAddToSection",
      Array.isArray(content) ? { bullets: content } : (content as PomAddition),
    );
    return this[CHANGE]({ pom: addToSection(this[DRAFT].config.pom, title, addition) });
  }

  promptAddSubsection(parentTitle: string, title: string, body = "", bullets: readonly string[] = []): this {
    const section = checkedSection("promptAddSubsection", { title, body, bullets });
    return this[CHANGE]({ pom: addSubsection(this[DRAFT].config.pom, parentTitle, section) });
  }

  promptHasSection(title: string): boolean {
    return findSection(this[DRAFT].config.pom, title) !== undefined;
  }

  /** `voice` is `engine.voice` or `engine.voice:model`, which the platform takes apart itself. */
  addLanguage(name: string, code: Language["code"], voice: string, options: LanguageOptions = {}): this {
    if (Array.isArray(options))
      throw new Error("addLanguage takes its fillers as options: { speechFillers, functionFillers }");
    const { speechFillers, functionFillers, engine, ...rest } = options;
    const fullVoice = engine && !voice.startsWith(`${engine}.`) ? `${engine}.${voice}` : voice;
    const language = snapshot<Language>({
      name,
      code,
      voice: fullVoice,
      speech_fillers: speechFillers,
      function_fillers: functionFillers,
      ...rest,
    });
    checkAi("addLanguage", { languages: [language] });
    return this[CHANGE]({ languages: [...this[DRAFT].config.languages, language] });
  }

  setLanguages(given: readonly Language[]): this {
    const languages = snapshot([...given]);
    checkAi("setLanguages", { languages });
    return this[CHANGE]({ languages });
  }

  addHint(hint: Hint): this {
    return this.addHints([hint]);
  }

  addHints(given: readonly Hint[]): this {
    const hints = snapshot(given) as Hint[];
    checkAi("addHints", { hints });
    return this[CHANGE]({ hints: [...this[DRAFT].config.hints, ...hints] });
  }

  addPatternHint(hint: string, pattern: string, replace: string, ignoreCase = false): this {
    return this.addHint({ hint, pattern, replace, ignore_case: ignoreCase });
  }

  /** Left out, `ignoreCase` takes the platform's default, which is true. */
  addPronunciation(replace: string, replacement: string, ignoreCase?: boolean): this {
    const rule = snapshot<Pronunciation>({ replace, with: replacement, ignore_case: ignoreCase });
    checkAi("addPronunciation", { pronounce: [rule] });
    return this[CHANGE]({ pronunciations: [...this[DRAFT].config.pronunciations, rule] });
  }

  setPronunciations(given: readonly Pronunciation[]): this {
    const pronunciations = snapshot([...given]);
    checkAi("setPronunciations", { pronounce: pronunciations });
    return this[CHANGE]({ pronunciations });
  }

  setParam<Name extends string>(name: Name, value: (AiParams & LlmParams)[Name]): this {
    return this.setParams({ [name]: value });
  }

  /** Merges. The model's own settings, such as `temperature`, go to the prompt, where they take effect. */
  setParams(given: AiParams & LlmParams): this {
    const { temperature, top_p, max_tokens, confidence, presence_penalty, frequency_penalty, ...rest } =
      given;
    const params = snapshot(rest);
    checkAi("setParams", { params });
    if (Object.keys(rest).length < Object.keys(given).length) {
      this.setPromptLlmParams({
        temperature,
        top_p,
        max_tokens,
        confidence,
        presence_penalty,
        frequency_penalty,
      } satisfies Record<keyof LlmParams, unknown>);
    }
    return this[CHANGE]({ params: { ...this[DRAFT].config.params, ...params } });
  }

  /** Replaces the global data, apart from what skills bring. */
  setGlobalData(data: object): this {
    const globalData = snapshot(data) as Record<string, unknown>;
    checkAi("setGlobalData", { global_data: globalData });
    return this[CHANGE]({ globalData });
  }

  updateGlobalData(data: object): this {
    const added = snapshot(data) as Record<string, unknown>;
    checkAi("updateGlobalData", { global_data: added });
    return this[CHANGE]({ globalData: { ...this[DRAFT].config.globalData, ...added } });
  }

  setNativeFunctions(names: readonly NativeFunction[]): this {
    const callControl = names.find((name) => /^(transfer|hangup|play|record|send_sms)$/.test(name));
    if (callControl) {
      const alternative =
        "Define a tool whose FunctionResult calls connect, hangup, playBackgroundFile, recordCall or sendSms";
      throw new Error(`setNativeFunctions: the platform has no native "${callControl}". ${alternative}`);
    }
    return this[MERGE_SWAIG]("setNativeFunctions", { native_functions: [...names] });
  }

  setInternalFillersMap(fillers: InternalFillers): this {
    return this[MERGE_SWAIG]("setInternalFillersMap", { internal_fillers: fillers });
  }

  /** Like `setInternalFillersMap`, with the maps merged. */
  setInternalFillers(maps: readonly InternalFillers[]): this {
    const internal_fillers: InternalFillers = {};
    for (const map of maps) {
      for (const name of Object.keys(map) as (keyof InternalFillers)[])
        internal_fillers[name] = { ...internal_fillers[name], ...map[name] };
    }
    return this[MERGE_SWAIG]("setInternalFillers", { internal_fillers });
  }

  addInternalFiller(
    functionName: keyof InternalFillers,
    languageCode: FillerLanguage,
    fillers: readonly string[],
  ): this {
    return this.setInternalFillers([
      this[DRAFT].config.swaig.internal_fillers ?? {},
      { [functionName]: { [languageCode]: fillers } },
    ]);
  }

  addFunctionInclude(url: string, functions: string[] | Omit<FunctionInclude, "url">): this {
    const include: FunctionInclude = Array.isArray(functions) ? { url, functions } : { url, ...functions };
    return this[MERGE_SWAIG]("addFunctionInclude", {
      includes: [...(this[DRAFT].config.swaig.includes ?? []), include],
    });
  }

  setFunctionIncludes(includes: readonly FunctionInclude[]): this {
    return this[MERGE_SWAIG]("setFunctionIncludes", { includes: [...includes] });
  }

  /** Has the platform take tools from an MCP server. */
  addMcpServer(url: string, options?: Omit<McpServerEntry, "url">): this {
    return this[MERGE_SWAIG]("addMcpServer", {
      mcp_servers: [...(this[DRAFT].config.swaig.mcp_servers ?? []), { url, ...options }],
    });
  }

  /** Sends tool calls to this URL instead of the agent's own. */
  setWebHookUrl(url: string): this {
    return this[CHANGE]({ webHookUrl: checkUrl("setWebHookUrl", url) });
  }

  /** Sends the summary to this URL instead of the agent's own. */
  setPostPromptUrl(url: string): this {
    return this[CHANGE]({ postPromptUrl: checkUrl("setPostPromptUrl", url) });
  }

  /** Has the platform report events to `{route}/debug_events`. Level 2 adds every model request. */
  enableDebugEvents(level: 1 | 2 = 1): this {
    checkAi("enableDebugEvents", { params: { debug_webhook_level: level } });
    return this[CHANGE]({ debugLevel: level });
  }

  private [MERGE_SWAIG](subject: string, part: Config["swaig"]): this {
    const copy = snapshot(part);
    checkAi(subject, { SWAIG: copy });
    return this[CHANGE]({ swaig: { ...this[DRAFT].config.swaig, ...copy } });
  }
}
