import type { Priority } from "../comm.ts";

/** A ring of links; an empty one is its head alone. */
export interface Link<Item> {
  item: Item | undefined;
  previous: Link<Item>;
  next: Link<Item>;
}

function emptyRing<Item>(): Link<Item> {
  const head = { item: undefined } as Link<Item>;
  return (head.previous = head.next = head);
}

/** First in, first out within a priority. Any item can leave in constant time. */
export class PriorityQueue<Item> {
  readonly #lanes: Record<Priority, Link<Item>> = {
    critical: emptyRing(),
    high: emptyRing(),
    normal: emptyRing(),
    low: emptyRing(),
  };
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Returns the item's place, for `remove`. */
  add(item: Item, priority: Priority): Link<Item> {
    const head = this.#lanes[priority];
    const link: Link<Item> = { item, previous: head.previous, next: head };
    head.previous = link.previous.next = link;
    this.#size++;
    return link;
  }

  remove(link: Link<Item>): void {
    link.previous.next = link.next;
    link.next.previous = link.previous;
    // A dead link in the old generation would keep each later one alive until a full collection.
    link.previous = link.next = link;
    link.item = undefined;
    this.#size--;
  }

  first(): Item | undefined {
    const { critical, high, normal, low } = this.#lanes;
    return critical.next.item ?? high.next.item ?? normal.next.item ?? low.next.item;
  }
}
