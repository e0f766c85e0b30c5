import type { Dialect } from "../../schema/model.ts";
import { isObject } from "../support/objects.ts";
import { outlineOf, type Section, type Step } from "../validate/outline.ts";
import { field, items, members, pointerOf, type Place } from "../validate/place.ts";
import type { Verb } from "./verb.ts";

/** A step, linked to what follows it. Running a script and drawing it both follow these links. */
export interface FlowStep {
  verb: Verb | (string & {});
  config: unknown;
  pointer: string;
  section: FlowSection;
  /** Undefined where the section ends. */
  next: FlowStep | undefined;
  /** Set on a step that only picks a branch. */
  choice?: Choice;
  /** The `result` of the step before, which is not a step as written. */
  implied?: true;
  /** It hands the call to an AI agent, which may call tools. */
  agent: boolean;
}

export interface Choice {
  /** What the arms are compared with. Without it, each arm's test is a condition. */
  variable?: string;
  transform?: string;
  arms: Arm[];
  otherwise?: Omit<Arm, "test">;
}

export interface Arm {
  test: string;
  pointer: string;
  /** For an empty branch, whatever follows the choice. */
  first: FlowStep | undefined;
}

export interface FlowSection {
  name: string;
  pointer: string;
  first: FlowStep | undefined;
  labels: Map<string, FlowStep>;
  /** In the order written. Steps that run on the other leg of a call are left out. */
  steps: FlowStep[];
}

export interface Flow {
  dialect: Dialect;
  sections: Map<string, FlowSection>;
}

type LinkBranch = (list: Place) => FlowStep | undefined;

function choiceOf(place: Place, link: LinkBranch): Choice {
  const choice: Choice = { arms: [] };
  const addOtherwise = (list: Place): void => {
    if (list.value !== undefined) choice.otherwise ??= { pointer: pointerOf(list), first: link(list) };
  };
  for (const clause of items(place)) {
    const when = field(clause, "when");
    if (when.value !== undefined) {
      choice.arms.push({
        test: String(when.value),
        pointer: pointerOf(when),
        first: link(field(clause, "then")),
      });
    }
    addOtherwise(field(clause, "else"));
  }
  if (!isObject(place.value)) return choice;
  const { variable = "return_value", transform } = place.value;
  choice.variable = String(variable);
  if (typeof transform === "string") choice.transform = transform;
  for (const list of members(field(place, "case"))) {
    choice.arms.push({ test: list.key, pointer: pointerOf(list), first: link(list) });
  }
  addOtherwise(field(place, "default"));
  return choice;
}

function linkSection({ name, place, body, steps }: Section, agents: ReadonlySet<Step>): FlowSection {
  const section: FlowSection = {
    name,
    pointer: pointerOf(place),
    first: undefined,
    labels: new Map(),
    steps: [],
  };
  const linked = new Map<Step, FlowStep>();

  const linkAll = (sequence: Step[], after: FlowStep | undefined): FlowStep | undefined =>
    sequence.reduceRight((next, step) => linkOne(step, next), after);

  const linkOne = (step: Step, after: FlowStep | undefined): FlowStep => {
    const { verb, config } = step;
    const node: FlowStep = {
      verb,
      config: config.value,
      pointer: pointerOf(step.place),
      section,
      next: after,
      agent: agents.has(step),
    };
    linked.set(step, node);
    const lists = new Map(
      step.branches.map((branch) => [pointerOf(branch[0]?.place.parent ?? config), branch]),
    );
    const link = (list: Place, next = after): FlowStep | undefined =>
      linkAll(lists.get(pointerOf(list)) ?? [], next);

    if (verb === "cond" || verb === "switch") node.choice = choiceOf(config, link);
    else if (lists.size > 0) {
      const result = field(config, "result");
      if (result.value !== undefined) {
        const choice = choiceOf(result, link);
        node.next = { ...node, pointer: pointerOf(result), choice, implied: true };
      }
      node.next = link(field(config, "on_return"), node.next);
    }
    return node;
  };

  section.first = linkAll(body, undefined);
  for (const step of steps) {
    const node = linked.get(step);
    if (!node) continue;
    section.steps.push(node);
    const label = field(step.place, "label").value;
    if (label !== undefined && !section.labels.has(String(label))) section.labels.set(String(label), node);
  }
  return section;
}

/** Links the steps of a canonical document. */
export function flowOf(document: unknown, dialect: Dialect): Flow {
  const outline = outlineOf(document, dialect);
  const agents = new Set(outline.agents.map(({ step }) => step));
  const sections = outline.scripts[0]?.sections.values() ?? [];
  return {
    dialect,
    sections: new Map([...sections].map((section) => [section.name, linkSection(section, agents)])),
  };
}
