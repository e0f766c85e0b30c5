import type { ContextsObject, ContextsTextObject, FunctionFillers } from "../../generated/calling/types.ts";
import type { PomSection } from "../pom/pom.ts";
import { toWirePom } from "../pom/wire.ts";
import { copyOfNames, entrySlot, without, withSection, withText, type Prompt, type Slot } from "./draft.ts";
import { renderStep, Step, type History, type StepDraft } from "./step.ts";

type ContextFields = Omit<ContextsTextObject, "steps" | "text">;

export interface ContextDraft {
  readonly prompt?: Prompt;
  readonly fields: ContextFields;
  readonly steps: ReadonlyMap<string, StepDraft>;
}

export function renderContext(name: string, { prompt, fields, steps: drafts }: ContextDraft): ContextsObject {
  const steps = Array.from(drafts, ([step, draft]) => renderStep(step, draft, name));
  if (!prompt) return { steps, ...fields };
  return typeof prompt === "string"
    ? { steps, text: prompt, ...fields }
    : { steps, pom: toWirePom(prompt), ...fields };
}

/** A workflow of steps. Get one from `ContextBuilder.addContext`. */
export class Context {
  readonly name: string;
  readonly #slot: Slot<ContextDraft>;
  readonly #steps: Slot<ContextDraft["steps"]>;

  constructor(name: string, slot: Slot<ContextDraft>) {
    this.name = name;
    this.#slot = slot;
    this.#steps = { get: () => slot.get().steps, set: (steps) => slot.set({ ...slot.get(), steps }) };
  }

  #set(fields: ContextFields): this {
    const draft = this.#slot.get();
    this.#slot.set({ ...draft, fields: { ...draft.fields, ...fields } });
    return this;
  }

  #changePrompt(change: (prompt: Prompt | undefined, owner: string) => Prompt): this {
    const draft = this.#slot.get();
    this.#slot.set({ ...draft, prompt: change(draft.prompt, `Context "${this.name}"`) });
    return this;
  }

  #addSection(section: PomSection): this {
    return this.#changePrompt((prompt, owner) => withSection(prompt, section, owner));
  }

  /** Steps run in the order in which they are added. */
  addStep(name: string): Step {
    if (this.#steps.get().has(name)) {
      throw new Error(`Context "${this.name}" already has a step "${name}". Use getStep() to change it.`);
    }
    const slot = entrySlot(this.#steps, name);
    slot.set({ fields: {} });
    return new Step(name, slot);
  }

  getStep(name: string): Step | undefined {
    return this.#steps.get().has(name) ? new Step(name, entrySlot(this.#steps, name)) : undefined;
  }

  removeStep(name: string): this {
    this.#steps.set(without(this.#steps.get(), name));
    return this;
  }

  /** `position` counts from 0. */
  moveStep(name: string, position: number): this {
    const steps = this.#steps.get();
    const step = steps.get(name);
    if (!step) throw new Error(`Context "${this.name}" has no step "${name}" to move.`);
    this.#steps.set(new Map([...without(steps, name)].toSpliced(position, 0, [name, step])));
    return this;
  }

  setInitialStep(name: string): this {
    return this.#set({ initial_step: name });
  }

  setValidContexts(contexts: readonly string[]): this {
    return this.#set({ valid_contexts: copyOfNames(contexts) });
  }

  setValidSteps(steps: readonly string[]): this {
    return this.#set({ valid_steps: copyOfNames(steps) });
  }

  /** Guidance for all the steps, between the agent's prompt and the step's. */
  setPrompt(text: string): this {
    return this.#changePrompt((prompt, owner) => withText(prompt, text, owner));
  }

  addSection(title: string, body: string): this {
    return this.#addSection({ title, body });
  }

  addBullets(title: string, bullets: readonly string[]): this {
    return this.#addSection({ title, bullets });
  }

  /** Replaces the agent's post-prompt while this context is active. */
  setPostPrompt(prompt: string): this {
    return this.#set({ post_prompt: prompt });
  }

  /** Makes entering this context a switch of system prompt. */
  setSystemPrompt(prompt: string): this {
    return this.#set({ system_prompt: prompt });
  }

  /** A message that enters the conversation as the caller's, on entry. */
  setUserPrompt(prompt: string): this {
    return this.#set({ user_prompt: prompt });
  }

  /** Summarises the conversation so far, on entry. */
  setConsolidate(consolidate = true): this {
    return this.#set({ consolidate });
  }

  /** Replaces the system prompt on entry, instead of adding to it. */
  setFullReset(fullReset = true): this {
    return this.#set({ full_reset: fullReset });
  }

  /** Hides the conversation so far from this context. */
  setIsolated(isolated = true): this {
    return this.#set({ isolated });
  }

  setHistory(history: History): this {
    return this.#set({ history });
  }

  /** Phrases by language, one of which is said on entry. */
  setEnterFillers(fillers: FunctionFillers): this {
    return this.#set({ enter_fillers: structuredClone(fillers) });
  }

  setExitFillers(fillers: FunctionFillers): this {
    return this.#set({ exit_fillers: structuredClone(fillers) });
  }

  addEnterFiller(language: keyof FunctionFillers, phrases: readonly string[]): this {
    return this.setEnterFillers({ ...this.#slot.get().fields.enter_fillers, [language]: [...phrases] });
  }

  addExitFiller(language: keyof FunctionFillers, phrases: readonly string[]): this {
    return this.setExitFillers({ ...this.#slot.get().fields.exit_fillers, [language]: [...phrases] });
  }
}
