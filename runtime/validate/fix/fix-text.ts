import { parseSource, type Source } from "../../source/parse.ts";
import { entryAt, type SourceEntry, type SourceNode } from "../../source/tree.ts";
import { isObject } from "../../support/objects.ts";
import { parentPointer } from "../../support/pointer.ts";
import type { Fix } from "../finding.ts";
import type { ValidateTextOptions } from "../validate-text.ts";
import { findingsOf } from "../validate.ts";
import { applyFixes, MOST_ROUNDS, type PlacedFix } from "./apply.ts";
import { applyEdits, editsFor, type Edit } from "./edits.ts";

/** How often a round may parse its result again, looking for the edits that are safe. */
const MOST_TRIALS = 32;

/** One rewrite of the text. Through YAML aliases it can serve several places in the value. */
interface Change {
  edits: Edit[];
  fixes: PlacedFix[];
}

/** The piece of text that a fix rewrites: the value itself, or what stands around one use of it. */
function subjectOf(entry: SourceEntry, { op }: Fix): object {
  return op === "rename" || op === "wrap" ? entry : entry.node;
}

function countUses(node: SourceNode, uses = new Map<object, number>()): Map<object, number> {
  for (const entry of node.entries?.values() ?? []) {
    for (const subject of [entry, entry.node]) uses.set(subject, (uses.get(subject) ?? 0) + 1);
    countUses(entry.node, uses);
  }
  return uses;
}

/** Fixes inside a value that is itself rewritten wait for the next round. */
function outermost(fixes: PlacedFix[]): PlacedFix[] {
  const rewritten = new Set(fixes.filter(({ fix }) => fix.op !== "rename").map(({ pointer }) => pointer));
  return fixes.filter(({ pointer }) => {
    for (let at = pointer; at !== "";) if (rewritten.has((at = parentPointer(at)))) return false;
    return true;
  });
}

function changesFor(source: Source, root: SourceNode, fixes: PlacedFix[]): Change[] {
  const bySubject = new Map<object, { entry: SourceEntry; fixes: PlacedFix[] }>();
  for (const placed of fixes) {
    const { entry, exact } = entryAt(root, placed.pointer);
    if (!exact) continue;
    const subject = subjectOf(entry, placed.fix);
    if (!bySubject.has(subject)) bySubject.set(subject, { entry, fixes: [] });
    const group = bySubject.get(subject)!.fixes;
    if (group.length === 0 || JSON.stringify(group[0]!.fix) === JSON.stringify(placed.fix))
      group.push(placed);
  }
  const uses = countUses(root);
  return [...bySubject].flatMap(([subject, { entry, fixes: group }]) => {
    // Text under an anchor is rewritten only if every use of it needs the same fix.
    if (group.length < (uses.get(subject) ?? 1)) return [];
    const { fix } = group[0]!;
    const edits = editsFor(entry, fix, source);
    const typed = source.text.slice(entry.node.start, entry.node.end);
    const meant: Fix = fix.op === "quote" ? { op: "replace", value: typed } : fix;
    return edits ? [{ edits, fixes: group.map(({ pointer }) => ({ pointer, fix: meant })) }] : [];
  });
}

/** Keeps the changes after which the text reads as exactly the value that was meant. */
function safeChanges(source: Source, changes: Change[], file?: string): { result: Source; count: number } {
  let accepted: Change[] = [];
  let result = source;
  const batches = changes.length > 0 ? [changes] : [];
  for (let trials = 0; batches.length > 0 && trials < MOST_TRIALS; trials++) {
    const batch = batches.shift()!;
    const tried = accepted.concat(batch);
    const edited = parseSource(
      applyEdits(
        source.text,
        tried.flatMap(({ edits }) => edits),
      ),
      file,
    );
    const meant = applyFixes(
      source.value,
      tried.flatMap(({ fixes }) => fixes),
    );
    if (edited.findings.length === 0 && canonicalJson(edited.value) === canonicalJson(meant)) {
      [accepted, result] = [tried, edited];
    } else if (batch.length > 1) {
      batches.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
    }
  }
  return { result, count: accepted.length };
}

function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    isObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

export interface Fixed {
  text: string;
  /** How many rewrites were made. */
  count: number;
}

/** Rewrites the unambiguous legacy forms in a JSON or YAML text, and touches nothing else in it. */
export function fixText(text: string, options: ValidateTextOptions = {}): Fixed {
  let source = parseSource(text, options.file);
  const byteOrderMark = text.slice(0, text.length - source.text.length);
  let total = 0;
  for (let round = 0; round < MOST_ROUNDS && source.findings.length === 0; round++) {
    const fixes = findingsOf(source.value, options).flatMap(({ pointer, fix }) =>
      fix ? { pointer, fix } : [],
    );
    const root = fixes.length > 0 ? source.tree() : undefined;
    if (!root) break;
    const { result, count } = safeChanges(source, changesFor(source, root, outermost(fixes)), options.file);
    if (count === 0) break;
    source = result;
    total += count;
  }
  return { text: byteOrderMark + source.text, count: total };
}
