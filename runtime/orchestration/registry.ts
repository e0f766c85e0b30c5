import type { Agent, Identifiable } from "./processor.ts";

/** Things by id, in the order of their first registration. */
export class Registry<Item extends Identifiable & { readonly name?: string }> {
  readonly #items = new Map<string, Item>();

  /** An item with the id of another replaces it. */
  register(item: Item): Item {
    this.#items.set(item.id, item);
    return item;
  }

  get(id: string): Item | undefined {
    return this.#items.get(id);
  }

  getOrRegister(id: string, create: () => Item): Item {
    if (!this.#items.has(id)) this.#items.set(id, create());
    return this.#items.get(id)!;
  }

  list(): Item[] {
    return [...this.#items.values()];
  }

  findBy(test: (item: Item) => boolean): Item[] {
    return this.list().filter(test);
  }

  findFirstBy(test: (item: Item) => boolean): Item | undefined {
    return this.list().find(test);
  }

  findByName(name: string): Item[] {
    return this.findBy((item) => item.name === name);
  }

  unregister(id: string): boolean {
    return this.#items.delete(id);
  }

  clear(): void {
    this.#items.clear();
  }

  size(): number {
    return this.#items.size;
  }
}

/** The process's shared registry of agents. */
export const AgentRegistry = new Registry<Agent>();
