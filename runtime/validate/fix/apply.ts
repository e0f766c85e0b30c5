import { setMember } from "../../source/tree.ts";
import { isObject } from "../../support/objects.ts";
import { pointerSegments } from "../../support/pointer.ts";
import type { Fix } from "../finding.ts";

export interface PlacedFix {
  pointer: string;
  fix: Fix;
}

/** Legacy forms nest, and one can hide another until it is rewritten; real documents need two rounds. */
export const MOST_ROUNDS = 12;

/** The fixes at one place, and below it. */
interface Plan {
  rewrite?: Exclude<Fix, { op: "rename" }>;
  rename?: string;
  below: Map<string, Plan>;
}

function planOf(fixes: readonly PlacedFix[]): Plan {
  const root: Plan = { below: new Map() };
  for (const { pointer, fix } of fixes) {
    let plan = root;
    for (const segment of pointerSegments(pointer)) {
      if (!plan.below.has(segment)) plan.below.set(segment, { below: new Map() });
      plan = plan.below.get(segment)!;
    }
    if (fix.op === "rename") plan.rename ??= fix.key;
    else plan.rewrite ??= fix;
  }
  return root;
}

function withMembersFixed(value: unknown, { below }: Plan): unknown {
  if (below.size === 0) return value;
  const fixed = (member: unknown, plan: Plan | undefined): unknown =>
    plan ? carryOut(member, plan) : member;
  if (Array.isArray(value)) return value.map((item, index) => fixed(item, below.get(String(index))));
  if (!isObject(value)) return value;
  const copy = {};
  for (const [key, member] of Object.entries(value)) {
    const plan = below.get(key);
    const name = plan?.rename ?? key;
    // A rename never overwrites another value.
    const isTaken = Object.hasOwn(value, name) || Object.hasOwn(copy, name);
    setMember(copy, isTaken ? key : name, fixed(member, plan));
  }
  return copy;
}

function carryOut(value: unknown, plan: Plan): unknown {
  if (plan.rewrite?.op === "replace") return plan.rewrite.value;
  if (plan.rewrite?.op === "quote") return String(value);
  const fixed = withMembersFixed(value, plan);
  return plan.rewrite ? { [plan.rewrite.key]: fixed } : fixed;
}

/** A copy of `value` with `fixes` made. Parts without a fix are shared, and `value` is left as it is. */
export function applyFixes(value: unknown, fixes: readonly PlacedFix[]): unknown {
  return carryOut(value, planOf(fixes));
}
