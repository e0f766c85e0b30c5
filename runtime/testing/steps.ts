import type { Contexts, ContextSteps } from "../../generated/calling/types.ts";
import { own } from "../support/objects.ts";

/** Where a conversation is among its contexts and steps. */
export class Position {
  context: string | undefined;
  step: string | undefined;
  /** The only tools that the model may call here. A step that lists none keeps those of the step before. */
  allowed: readonly string[] | undefined;
  readonly #contexts: Partial<Contexts>;

  constructor(contexts: Partial<Contexts> = {}) {
    this.#contexts = contexts;
    if (contexts.default) this.enterContext("default");
  }

  /** Returns what is wrong, if there is no such context. */
  enterContext(name: string): string | undefined {
    const context = own(this.#contexts, name);
    if (!context) return `There is no context "${name}". ${choices(Object.keys(this.#contexts))}`;
    this.context = name;
    this.step = undefined;
    const first = context.initial_step ?? this.#steps()[0]?.name;
    return first === undefined ? undefined : this.enterStep(first);
  }

  /** Returns what is wrong, if there is no such step. `next` is the step after this one. */
  enterStep(name: string): string | undefined {
    const steps = this.#steps();
    const names = steps.map((step) => step.name);
    const step = steps[name === "next" ? names.indexOf(this.step ?? "") + 1 : names.indexOf(name)];
    if (!step)
      return `There is no step "${name}" in the context "${this.context ?? "default"}". ${choices(names)}`;
    this.step = step.name;
    this.allowed = step.functions === "none" ? [] : (step.functions ?? this.allowed);
    return undefined;
  }

  #steps(): ContextSteps[] {
    return own(this.#contexts, this.context ?? "")?.steps ?? [];
  }
}

export function choices(names: readonly string[]): string {
  return names.length > 0 ? `Choose from: ${names.join(", ")}.` : "There are none.";
}
