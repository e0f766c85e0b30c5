import type { AnswerConfig, CallingStep, CallingVerbName } from "../../generated/calling/types.ts";
import { ContextBuilder } from "../contexts/context-builder.ts";
import { KIND } from "../serve/discovery.ts";
import type { Kind } from "../serve/discovery.ts";
import type { Answer } from "../serve/router.ts";
import { toSipUsername } from "../serve/sip.ts";
import { createSkill } from "../skills/registry.ts";
import type { ParamsOf, SkillName } from "../skills/registry.ts";
import type { SkillBase } from "../skills/skill-base.ts";
import { SkillSetup } from "../skills/skill-setup.ts";
import { refuseMisspelt } from "../support/options.ts";
import { agentDocument } from "./agent-document.ts";
import { AiSettings } from "./ai-settings.ts";
import { agentBuilder } from "./builder.ts";
import type { AgentBuilder } from "./builder.ts";
import { uncheckedStep } from "./check.ts";
import type {
  AgentOptions,
  ConversationFetcher,
  DebugEventHandler,
  SummaryHandler,
  SwmlDocument,
} from "./config.ts";
import type { Draft } from "./draft.ts";
import { answerDocument } from "./endpoints/document.ts";
import { answerDebugEvents, answerPostPrompt } from "./endpoints/reports.ts";
import { BUILD, CHANGE, CORE, DRAFT } from "./service.ts";
import { addSkillTo, removeSkillFrom } from "./skills.ts";
import { checkedStep, verbStep, withoutAnswering } from "./verbs.ts";
import type { VerbArguments } from "./verbs.ts";

export type CallStage = "preAnswer" | "postAnswer" | "postAi";

/** Other SDKs have these overridden. */
const HANDLER_SETTERS = ["onSummary", "onFetchConversation", "onDebugEvent"] as const;

const ADD_STEP: unique symbol = Symbol("addStep");

/** An AI agent: a service whose document answers the call and runs the `ai` verb. */
export class AgentBase extends AiSettings {
  static builder<Agent>(this: new (options: AgentOptions) => Agent): AgentBuilder<Agent> {
    return agentBuilder((options) => new this(options));
  }

  constructor(options: AgentOptions = {}) {
    super(options);
    refuseMisspelt(this.getName(), options, [
      "autoAnswer",
      "maxDuration",
      "recordCall",
      "recordFormat",
      "recordStereo",
    ]);
    const { autoAnswer = true, maxDuration, recordCall, recordFormat = "mp4", recordStereo = true } = options;
    if (autoAnswer) this.addAnswerVerb("answer", { max_duration: maxDuration });
    else if (maxDuration !== undefined)
      throw new Error("maxDuration is a setting of the answer verb, so it needs autoAnswer");
    if (recordCall) {
      const step: CallingStep = { record_call: { format: recordFormat, stereo: recordStereo } };
      this[CHANGE]({ recording: checkedStep("recordCall", step).record_call });
    }
    const core = this[CORE];
    const document: Answer = (visit) => answerDocument(core, visit);
    core.router.add("/sip", { GET: document, POST: document });
    core.router.add("/post_prompt", { GET: document, POST: (visit) => answerPostPrompt(core, visit) });
    core.router.add("/debug_events", { POST: (visit) => answerDebugEvents(core, visit) });
  }

  override get [KIND](): Kind {
    return "agent";
  }

  protected override [BUILD](draft: Draft): SwmlDocument {
    for (const setter of HANDLER_SETTERS) {
      if (this[setter] === AgentBase.prototype[setter] || draft.config[setter] || draft.provisional) continue;
      throw new Error(
        `${setter} sets a handler, so an override is never called. Call this.${setter}(handler) instead`,
      );
    }
    return agentDocument(draft);
  }

  /** On an agent, the verb methods add to what runs between the answer and the AI. */
  protected override addStep(step: CallingStep): this {
    if (step.ai) throw new Error("An agent writes its own ai verb. To write one by hand, use a Service");
    if (step.answer) return this.addAnswerVerb("answer", step.answer);
    return this[ADD_STEP]("postAnswer", checkedStep("This verb", step));
  }

  override addUncheckedVerb(verb: string, config: unknown, stage: CallStage = "postAnswer"): this {
    return this[ADD_STEP](stage, uncheckedStep(verb, config));
  }

  override setDocument(): never {
    throw new Error("An agent writes its own document. To serve one of yours, use a Service");
  }

  /** Runs while the call still rings. */
  addPreAnswerVerb<Name extends CallingVerbName>(verb: Name, ...[data]: VerbArguments<Name>): this {
    return this[ADD_STEP]("preAnswer", withoutAnswering(verbStep("addPreAnswerVerb", verb, data)));
  }

  /** Merges into the one `answer` verb. */
  addAnswerVerb(verb: "answer", data: AnswerConfig = {}): this {
    if (verb !== "answer")
      throw new Error('addAnswerVerb takes only "answer". Use addPreAnswerVerb or addPostAnswerVerb');
    return this[CHANGE]({
      answer: { ...this[DRAFT].config.answer, ...verbStep("addAnswerVerb", verb, data).answer },
    });
  }

  addPostAnswerVerb<Name extends CallingVerbName>(verb: Name, ...[data]: VerbArguments<Name>): this {
    return this[ADD_STEP]("postAnswer", verbStep("addPostAnswerVerb", verb, data));
  }

  addPostAiVerb<Name extends CallingVerbName>(verb: Name, ...[data]: VerbArguments<Name>): this {
    return this[ADD_STEP]("postAi", verbStep("addPostAiVerb", verb, data));
  }

  clearPreAnswerVerbs(): this {
    return this[CHANGE]({ preAnswer: [] });
  }

  clearPostAnswerVerbs(): this {
    return this[CHANGE]({ postAnswer: [] });
  }

  clearPostAiVerbs(): this {
    return this[CHANGE]({ postAi: [] });
  }

  /** The same builder each time. In a dynamic callback it is a private copy. */
  defineContexts(): ContextBuilder {
    const draft = this[DRAFT];
    const keep = (): void => draft.change({ contexts: draft.contextBuilder?.clone() });
    return (draft.contextBuilder ??= draft.config.contexts?.clone(keep) ?? new ContextBuilder(keep));
  }

  addSkill<Name extends SkillName>(name: Name, params?: ParamsOf<Name> | null): this;
  addSkill<Params>(skill: SkillBase<Params>, params?: Params | null): this;
  addSkill(skill: string | SkillBase<never>, params?: unknown): this {
    const { env, log } = this[CORE].settings;
    addSkillTo(
      this[DRAFT],
      new SkillSetup(typeof skill === "string" ? createSkill(skill) : skill, params ?? {}, { env, log }),
    );
    return this;
  }

  /** Removes every instance of the skill, with its tools, hints, data and prompt sections. */
  removeSkill(name: SkillName): this {
    removeSkillFrom(this[DRAFT], name);
    return this;
  }

  listSkills(): string[] {
    return [...new Set(this[DRAFT].config.skills.map(({ name }) => name))];
  }

  hasSkill(name: SkillName): boolean {
    return this.listSkills().includes(name);
  }

  onSummary(handler: SummaryHandler): this {
    return this[CHANGE]({ onSummary: handler });
  }

  /** Supplies the summary of an earlier conversation, when `params.conversation_id` asks for one. */
  onFetchConversation(fetcher: ConversationFetcher): this {
    return this[CHANGE]({ onFetchConversation: fetcher });
  }

  /** Called once for each event. It enables debug events, if they are not enabled yet. */
  onDebugEvent(handler: DebugEventHandler): this {
    return this[CHANGE]({ onDebugEvent: handler, debugLevel: this[DRAFT].config.debugLevel ?? 1 });
  }

  /** Lets an `AgentServer` send calls here by SIP username. `autoMap` registers the agent's name and route. */
  enableSipRouting(autoMap = true): this {
    return this[CHANGE]({ sip: { ...this[DRAFT].config.sip, enabled: true, autoMap } });
  }

  registerSipUsername(username: string): this {
    const { sip } = this[DRAFT].config;
    return this[CHANGE]({
      sip: { ...sip, enabled: true, usernames: [...sip.usernames, username.toLowerCase()] },
    });
  }

  getSipUsernames(): Set<string> {
    const { autoMap, usernames } = this[DRAFT].config.sip;
    const mapped = autoMap ? [this.getName(), this.getRoute()].map(toSipUsername).filter(Boolean) : [];
    return new Set([...usernames, ...mapped]);
  }

  isSipRoutingEnabled(): boolean {
    return this[DRAFT].config.sip.enabled;
  }

  private [ADD_STEP](stage: CallStage, step: CallingStep): this {
    return this[CHANGE]({ [stage]: [...this[DRAFT].config[stage], step] });
  }
}
