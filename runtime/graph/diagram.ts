/** A picture before it is laid out. All its text is plain, and each format escapes it. */
export interface Diagram {
  groups: Group[];
  links: Link[];
}

/** A section, or one context of an agent. */
export interface Group {
  id: string;
  title: string;
  boxes: Box[];
}

export type BoxKind = "steps" | "choice" | "jump" | "agent" | "end" | "missing";

export interface Box {
  id: string;
  kind: BoxKind;
  rows: Row[];
}

export interface Row {
  /** In bold: a verb, or the name of an agent's step. */
  head: string;
  detail: string;
}

export interface Link {
  from: string;
  to: string;
  label: string;
  /** `call` comes back afterwards; `jump` leaves the order in which steps are written. */
  kind: "next" | "jump" | "call";
}

/** One line of at most `length` characters, without any that XML forbids or that reorder text. */
export function clip(text: string, length: number): string {
  const plain = text
    .slice(0, length * 20)
    .replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}]+/gu, " ")
    .trim();
  const characters = [...plain];
  return characters.length > length
    ? `${characters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : plain;
}

/** Breaks at spaces where it can. */
export function wrap(text: string, width: number): string[] {
  const lines = new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{1,${width}}`, "gu");
  return text.match(lines) ?? [];
}

export class DiagramBuilder implements Diagram {
  readonly groups: Group[] = [];
  readonly #links = new Map<string, Link>();
  #boxes = 0;

  get links(): Link[] {
    return [...this.#links.values()];
  }

  group(title: string): Group {
    const group: Group = { id: `g${this.groups.length}`, title: clip(title, 50), boxes: [] };
    this.groups.push(group);
    return group;
  }

  box(group: Group, kind: BoxKind, ...rows: Row[]): Box {
    const box: Box = { id: `b${this.#boxes++}`, kind, rows: [] };
    group.boxes.push(box);
    this.extend(box, rows);
    return box;
  }

  extend(box: Box, rows: readonly Row[]): void {
    for (const { head, detail } of rows) box.rows.push({ head: clip(head, 30), detail: clip(detail, 100) });
  }

  /** Links between the same two boxes become one, with both labels. A box is not linked to itself. */
  link(from: Box, to: Box, label = "", kind: Link["kind"] = "next"): void {
    if (from === to) return;
    const key = `${from.id} ${to.id} ${kind}`;
    const labels = [this.#links.get(key)?.label, label].filter(Boolean).join(", ");
    this.#links.set(key, { from: from.id, to: to.id, label: clip(labels, 80), kind });
  }
}
