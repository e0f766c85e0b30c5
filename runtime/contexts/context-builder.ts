import type { Contexts, ContextsObject } from "../../generated/calling/types.ts";
import { Context, renderContext, type ContextDraft } from "./context.ts";
import { entrySlot, without, type Slot } from "./draft.ts";

type Drafts = ReadonlyMap<string, ContextDraft>;

const renderedContexts = new WeakMap<ContextDraft, ContextsObject>();

function render(drafts: Drafts): Contexts | undefined {
  const entries = Array.from(drafts, ([name, draft]): [string, ContextsObject] => {
    const context = renderedContexts.get(draft) ?? renderContext(name, draft);
    renderedContexts.set(draft, context);
    return [name, context];
  });
  const first = entries[0]?.[1];
  // The platform starts in "default". The first context keeps its own name too, as a tool may change to it.
  return first && { default: first, ...Object.fromEntries(entries) };
}

/** An agent's contexts. Calls start in the one called `default`, or else in the first. */
export class ContextBuilder {
  /** Shared with clones, and replaced on every change. */
  #state: { readonly drafts: Drafts; built?: Contexts } = { drafts: new Map() };
  readonly #onChange: (() => void) | undefined;
  readonly #slot: Slot<Drafts> = {
    get: () => this.#state.drafts,
    set: (drafts) => {
      this.#state = { drafts };
      this.#onChange?.();
    },
  };

  /** `onChange` is called after every change, also one made through a `Context` or a `Step`. */
  constructor(onChange?: () => void) {
    this.#onChange = onChange;
  }

  addContext(name: string): Context {
    if (this.#state.drafts.has(name)) {
      throw new Error(`There is already a context "${name}". Use getContext() to change it.`);
    }
    const slot = entrySlot(this.#slot, name);
    slot.set({ fields: {}, steps: new Map() });
    return new Context(name, slot);
  }

  getContext(name: string): Context | undefined {
    return this.#state.drafts.has(name) ? new Context(name, entrySlot(this.#slot, name)) : undefined;
  }

  removeContext(name: string): this {
    this.#slot.set(without(this.#state.drafts, name));
    return this;
  }

  /** Removes every context. */
  reset(): this {
    this.#slot.set(new Map());
    return this;
  }

  /** An independent copy, in constant time. */
  clone(onChange?: () => void): ContextBuilder {
    const copy = new ContextBuilder(onChange);
    copy.#state = this.#state;
    return copy;
  }

  /**
   * The value of `ai.prompt.contexts`, or undefined without contexts. It is the very same object, also for
   * clones, until something changes; do not modify it.
   */
  build(): Contexts | undefined {
    return (this.#state.built ??= render(this.#state.drafts));
  }

  /** For `JSON.stringify`. */
  toJSON(): Contexts | undefined {
    return this.build();
  }
}
