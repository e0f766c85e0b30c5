import type { ContextSteps, ContextTextSteps } from "../../generated/calling/types.ts";
import type { PomSection } from "../pom/pom.ts";
import { toWirePom } from "../pom/wire.ts";
import { copyOfNames, withSection, withText, type Prompt, type Slot } from "./draft.ts";

type StepFields = Omit<ContextTextSteps, "name" | "text">;
type GatherInfo = NonNullable<StepFields["gather_info"]>;

export type GatherOptions = Partial<GatherInfo>;
export type GatherQuestion = GatherInfo["questions"][number];
export type History = NonNullable<StepFields["history"]>;

export interface StepDraft {
  readonly prompt?: Prompt;
  readonly fields: StepFields;
}

export function renderStep(name: string, { prompt, fields }: StepDraft, context: string): ContextSteps {
  if (!prompt) {
    throw new Error(
      `Step "${name}" of context "${context}" has no instructions. Call setText() or addSection().`,
    );
  }
  return typeof prompt === "string"
    ? { name, text: prompt, ...fields }
    : { name, pom: toWirePom(prompt), ...fields };
}

/** One stage of a context's workflow. Get one from `Context.addStep`. */
export class Step {
  readonly name: string;
  readonly #slot: Slot<StepDraft>;

  constructor(name: string, slot: Slot<StepDraft>) {
    this.name = name;
    this.#slot = slot;
  }

  #set(fields: StepFields): this {
    const draft = this.#slot.get();
    this.#slot.set({ ...draft, fields: { ...draft.fields, ...fields } });
    return this;
  }

  #setPrompt(prompt: Prompt | undefined): this {
    this.#slot.set({ ...this.#slot.get(), prompt });
    return this;
  }

  #addSection(section: PomSection): this {
    return this.#setPrompt(withSection(this.#slot.get().prompt, section, `Step "${this.name}"`));
  }

  #reset(change: StepFields["reset"]): this {
    return this.#set({ reset: { ...this.#slot.get().fields.reset, ...change } });
  }

  setText(text: string): this {
    return this.#setPrompt(withText(this.#slot.get().prompt, text, `Step "${this.name}"`));
  }

  addSection(title: string, body: string): this {
    return this.#addSection({ title, body });
  }

  addBullets(title: string, bullets: readonly string[]): this {
    return this.#addSection({ title, bullets });
  }

  /** Removes the text or the sections, so that either can be set anew. */
  clearSections(): this {
    return this.#setPrompt(undefined);
  }

  /** What must be true before the model moves on. */
  setStepCriteria(criteria: string): this {
    return this.#set({ step_criteria: criteria });
  }

  /** The functions that this step may call. A step that never says inherits those of the step before. */
  setFunctions(functions: readonly string[] | "none"): this {
    return this.#set({ functions: functions === "none" ? [] : copyOfNames(functions) });
  }

  /** Steps of the same context, or `next`. */
  setValidSteps(steps: readonly string[]): this {
    return this.#set({ valid_steps: copyOfNames(steps) });
  }

  setValidContexts(contexts: readonly string[]): this {
    return this.#set({ valid_contexts: copyOfNames(contexts) });
  }

  /** Leaves step mode after this step. It does not hang up. */
  setEnd(end = true): this {
    return this.#set({ end });
  }

  setSkipUserTurn(skip = true): this {
    return this.#set({ skip_user_turn: skip });
  }

  setSkipToNextStep(skip = true): this {
    return this.#set({ skip_to_next_step: skip });
  }

  /** How much of the earlier steps the model still sees. */
  setHistory(history: History): this {
    return this.#set({ history });
  }

  setResetSystemPrompt(prompt: string): this {
    return this.#reset({ system_prompt: prompt });
  }

  setResetUserPrompt(prompt: string): this {
    return this.#reset({ user_prompt: prompt });
  }

  setResetConsolidate(consolidate = true): this {
    return this.#reset({ consolidate });
  }

  setResetFullReset(fullReset = true): this {
    return this.#reset({ full_reset: fullReset });
  }

  /** Has the platform ask questions one at a time and store the answers in global data. */
  setGatherInfo(options: GatherOptions = {}): this {
    const { gather_info } = this.#slot.get().fields;
    return this.#set({ gather_info: { questions: [], ...gather_info, ...structuredClone(options) } });
  }

  addGatherQuestion(
    key: string,
    question: string,
    options: Omit<GatherQuestion, "key" | "question"> = {},
  ): this {
    const earlier = this.#slot.get().fields.gather_info?.questions ?? [];
    return this.setGatherInfo({ questions: [...earlier, { key, question, ...options }] });
  }
}
