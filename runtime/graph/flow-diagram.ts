import { describeStep, isInlineScript } from "../simulate/describe.ts";
import type { Choice, Flow, FlowSection, FlowStep } from "../simulate/flow.ts";
import { isUrl } from "../simulate/network.ts";
import { fieldsOf, listOf, textOf } from "../simulate/verb.ts";
import { isObject } from "../support/objects.ts";
import { agentRows, drawContexts } from "./agent-diagram.ts";
import {
  DiagramBuilder,
  type Box,
  type BoxKind,
  type Diagram,
  type Group,
  type Link,
  type Row,
} from "./diagram.ts";

/** A way out of a step. Without `to`, the section ends. */
interface Exit {
  to: FlowStep | undefined;
  label?: string;
  kind?: Link["kind"];
}

const ENDINGS = new Set(["hangup", "return", "transfer"]);

const isTemplate = (text: string): boolean => /[$%]\{/.test(text);

function choiceExits({ variable, arms, otherwise }: Choice, next: FlowStep | undefined): Exit[] {
  const [present, absent] = variable === undefined ? ["else", "else"] : ["default", "no match"];
  const exits = arms.map(({ test, first }) => ({ to: first, label: test || '""' }));
  return [...exits, otherwise ? { to: otherwise.first, label: present } : { to: next, label: absent }];
}

function gotoExits({ config, section, next }: FlowStep, flow: Flow): Exit[] {
  const { label, when, max } = fieldsOf(config);
  const target = section.labels.get(textOf(label));
  const exits: Exit[] = target ? [{ to: target, label: textOf(when), kind: "jump" }] : [];
  // A bare goto also gives up, after 100 jumps, but nobody means that path.
  if (when !== undefined) exits.push({ to: next, label: "else" });
  else if (max !== undefined && flow.dialect === "calling") {
    exits.push({ to: next, label: `after ${textOf(max)} ${max === 1 ? "jump" : "jumps"}` });
  }
  return exits;
}

function exitsOf(step: FlowStep, flow: Flow): Exit[] {
  if (step.choice) {
    const exits = choiceExits(step.choice, step.next);
    // In a message, a switch that matches nothing is an error.
    return flow.dialect === "messaging" && !step.choice.otherwise ? exits.slice(0, -1) : exits;
  }
  if (step.verb === "goto") return gotoExits(step, flow);
  return ENDINGS.has(step.verb) ? [] : [{ to: step.next }];
}

function kindOf({ choice, agent, verb }: FlowStep): BoxKind {
  if (choice) return "choice";
  if (agent) return "agent";
  if (ENDINGS.has(verb) && verb !== "transfer") return "end";
  return verb === "goto" || verb === "execute" || verb === "transfer" ? "jump" : "steps";
}

function rowsOf(step: FlowStep): Row[] {
  const { verb, config, choice } = step;
  if (choice) return [{ head: step.implied ? "result" : verb, detail: choice.variable ?? "" }];
  if (step.agent) return agentRows(verb, config);
  if (verb === "goto") return [{ head: verb, detail: textOf(fieldsOf(config).label) }];
  const inline = verb === "reply" ? fieldsOf(config).switch : undefined;
  if (!isObject(inline)) return [{ head: verb || "?", detail: describeStep(verb, config) }];
  const replies = [
    ...Object.entries(fieldsOf(inline.case)),
    ...listOf(inline.default).map((reply) => ["default", reply] as const),
  ];
  return [
    { head: verb, detail: `by ${textOf(inline.variable)}` },
    ...replies.map(([key, reply]) => ({ head: `• ${key}`, detail: describeStep(verb, reply) })),
  ];
}

class FlowDrawing {
  readonly diagram = new DiagramBuilder();
  readonly #flow: Flow;
  readonly #boxes = new Map<FlowStep, Box>();
  readonly #groups = new Map<FlowSection, Group>();

  constructor(flow: Flow) {
    this.#flow = flow;
    const sections = [...flow.sections.values()].sort(
      (a, b) => Number(b.name === "main") - Number(a.name === "main"),
    );
    const drawn = sections.map((section) => this.#drawBoxes(section));
    for (const { group, exits } of drawn) this.#drawLinks(group, exits);
  }

  /** Plain steps that always follow each other share a box. */
  #drawBoxes(section: FlowSection): { group: Group; exits: Map<FlowStep, Exit[]> } {
    const group = this.diagram.group(section.name);
    this.#groups.set(section, group);
    const exits = new Map<FlowStep, Exit[]>();
    const comingFrom = new Map<FlowStep | undefined, FlowStep[]>();
    const visit = (step: FlowStep): void => {
      exits.set(step, exitsOf(step, this.#flow));
      for (const { to } of exits.get(step) ?? []) {
        if (!comingFrom.has(to)) comingFrom.set(to, []);
        comingFrom.get(to)?.push(step);
      }
      if (step.next?.implied && !exits.has(step.next)) visit(step.next);
    };
    section.steps.forEach(visit);

    // Several keys of a menu often lead to the same place.
    const transfers = new Map<string, Box>();
    for (const step of exits.keys()) {
      const transfer = step.verb === "transfer" && !step.choice ? textOf(step.config) : "";
      const same = transfers.get(transfer);
      if (transfer && same) {
        this.#boxes.set(step, same);
        continue;
      }
      const [before, ...others] = comingFrom.get(step) ?? [];
      const shared = before && others.length === 0 && step !== section.first && this.#boxes.get(before);
      const joins = shared && shared.kind === "steps" && kindOf(step) === "steps";
      const box = joins ? shared : this.diagram.box(group, kindOf(step));
      this.diagram.extend(box, rowsOf(step));
      this.#boxes.set(step, box);
      transfers.set(transfer, box);
    }
    if (exits.size === 0) this.diagram.box(group, "missing", { head: "no steps", detail: "" });
    return { group, exits };
  }

  #drawLinks(group: Group, exits: Map<FlowStep, Exit[]>): void {
    let end: Box | undefined;
    for (const [step, ways] of exits) {
      const from = this.#boxes.get(step);
      if (!from) continue;
      for (const { to, label, kind } of ways) {
        // Where a section simply runs out, the last box says enough.
        const box = to
          ? this.#boxes.get(to)
          : label && (end ??= this.diagram.box(group, "end", { head: "end", detail: "" }));
        if (box) this.diagram.link(from, box, label, kind);
      }
      if (step.agent && !step.choice) drawContexts(this.diagram, from, step.config);
      else if (from.kind === "jump") this.#drawDestination(step, from);
    }
  }

  #drawDestination({ verb, config, section }: FlowStep, from: Box): void {
    const name = textOf(fieldsOf(config)[verb === "goto" ? "label" : "dest"]);
    if (isTemplate(name)) return;
    const target = this.#flow.sections.get(name);
    const first = verb !== "goto" && target && this.#groups.get(target)?.boxes[0];
    if (first) return this.diagram.link(from, first, "", verb === "execute" ? "call" : "jump");
    if (verb === "goto" ? section.labels.has(name) : isUrl(name) || isInlineScript(name)) return;
    from.kind = "missing";
    this.diagram.extend(from, [{ head: "", detail: "(not found)" }]);
  }
}

export function diagramOf(flow: Flow): Diagram {
  const { groups, links } = new FlowDrawing(flow).diagram;
  return { groups, links };
}
