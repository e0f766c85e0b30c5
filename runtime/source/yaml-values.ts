import type { Alias, ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import { yamlParser } from "../libraries/parsers.ts";
import { isObject } from "../support/objects.ts";
import { childPointer } from "../support/pointer.ts";
import { limitFinding, LIMITS } from "./limits.ts";
import {
  duplicateKey,
  setMember,
  SPECIAL_SPACE,
  syntaxFinding,
  Unreadable,
  type Reading,
  type SourceEntry,
  type SourceFinding,
  type SourceNode,
  type Span,
} from "./tree.ts";
import { doubtAbout } from "./yaml-doubts.ts";

const LONGEST_COMMENT = 500;

interface Built {
  value: unknown;
  node: SourceNode;
  alias?: Span;
}

function refuse(message: string, pointer: string, { range }: ParsedNode): never {
  throw new Unreadable(syntaxFinding("yaml", message, pointer), range[0], range[1]);
}

/** Turns YAML's nodes into values and their places. The library's `toJS` is quadratic in aliases. */
export class YamlValues {
  readonly #yaml = yamlParser();
  readonly #text: string;
  readonly #doubts: SourceFinding[] = [];
  readonly #findings: SourceFinding[] = [];
  /** An anchor is `undefined` while its own value is being read. */
  readonly #anchors = new Map<string, (Built & { values: number }) | undefined>();
  #values = 0;
  #aliasedValues = 0;

  constructor(text: string) {
    this.#text = text;
  }

  read(contents: ParsedNode): Reading {
    const { value, node } = this.#build(contents, "");
    return { value, root: node, findings: this.#findings, doubts: this.#doubts };
  }

  #build(parsed: ParsedNode, pointer: string, isKey = false): Built {
    if (this.#yaml.isAlias(parsed)) return this.#follow(parsed, pointer);
    const valuesBefore = this.#values++;
    if (parsed.anchor) this.#anchors.set(parsed.anchor, undefined);
    const node: SourceNode = { start: parsed.range[0], end: parsed.range[1] };
    let value: unknown;
    if (this.#yaml.isScalar(parsed)) {
      value = parsed.value;
      const isBare = parsed.type === "PLAIN" && !parsed.tag && !isKey;
      const doubt =
        isBare && doubtAbout(parsed.source, this.#text.slice(node.end, node.end + LONGEST_COMMENT), pointer);
      if (doubt) this.#doubts.push(doubt);
    } else {
      node.entries = new Map();
      value = this.#yaml.isSeq(parsed)
        ? this.#list(parsed, pointer, node.entries)
        : this.#object(parsed, pointer, node.entries);
    }
    if (parsed.anchor) this.#anchors.set(parsed.anchor, { value, node, values: this.#values - valuesBefore });
    return { value, node };
  }

  #follow(alias: Alias.Parsed, pointer: string): Built {
    const anchored = this.#anchors.get(alias.source);
    if (!anchored) {
      if (this.#anchors.has(alias.source)) throw new Unreadable(limitFinding("depth"), alias.range[0]);
      const message = `No anchor "&${alias.source}" stands before this alias. If it is text, put it in quotes.`;
      refuse(message, pointer, alias);
    }
    this.#values += anchored.values;
    this.#aliasedValues += anchored.values;
    const [start, end] = alias.range;
    if (this.#aliasedValues > LIMITS.aliasedValues) throw new Unreadable(limitFinding("aliases"), start, end);
    return { value: anchored.value, node: anchored.node, alias: { start, end } };
  }

  #list(list: YAMLSeq.Parsed, pointer: string, entries: Map<string, SourceEntry>): unknown[] {
    return list.items.map((item, index) => {
      const { value, node, alias } = this.#build(item, childPointer(pointer, index));
      entries.set(String(index), { node, alias, inFlow: list.flow });
      return value;
    });
  }

  #object(map: YAMLMap.Parsed, pointer: string, entries: Map<string, SourceEntry>): object {
    const object = {};
    const written = new Set<string>();
    for (const pair of map.items) {
      const name = this.#keyName(pair.key, pointer);
      const key = { start: pair.key.range[0], end: pair.key.range[1] };
      const at = childPointer(pointer, name);
      const member: Built = pair.value
        ? this.#build(pair.value, at)
        : { value: null, node: { start: key.end, end: key.end } };
      if (name === "<<" && key.end - key.start === 2) {
        if (merge(member, object, entries)) continue;
        refuse('The merge key "<<" takes a mapping, or a list of mappings.', pointer, pair.key);
      }
      if (written.has(name)) this.#findings.push(duplicateKey(name, at, key));
      written.add(name);
      setMember(object, name, member.value);
      entries.set(name, { key, node: member.node, alias: member.alias, inFlow: map.flow });
    }
    return object;
  }

  /** Keys stay as typed, so that the cases `01` and `+15555550100` are not read as numbers. */
  #keyName(key: ParsedNode, pointer: string): string {
    const { value } = this.#build(key, pointer, true);
    if (this.#yaml.isScalar(key)) {
      if (key.type === "PLAIN" && /^\s|^-\s|:\s/.test(key.source)) refuse(SPECIAL_SPACE, pointer, key);
      return key.source;
    }
    if (typeof value !== "object") return String(value);
    const message = `YAML reads a value that starts with "{" or "[" as a mapping or list. Put it in quotes, and write a variable as "\${name}".`;
    return refuse(message, pointer, key);
  }
}

/** Adds the keys that `object` lacks. False if there is something other than mappings to merge. */
function merge({ value, node }: Built, object: object, entries: Map<string, SourceEntry>): boolean {
  const sources = Array.isArray(value)
    ? value.map((item: unknown, index) => ({ value: item, node: node.entries!.get(String(index))!.node }))
    : [{ value, node }];
  for (const source of sources) {
    if (!isObject(source.value)) return false;
    for (const [name, entry] of source.node.entries!) {
      if (entries.has(name)) continue;
      setMember(object, name, source.value[name]);
      entries.set(name, entry);
    }
  }
  return true;
}
