import type { CallingVerbName } from "../../generated/calling/types.ts";
import type { MessagingVerbName } from "../../generated/messaging/types.ts";
import type { Dialect } from "../../schema/model.ts";
import { isObject } from "../support/objects.ts";
import { contextsIn, type Context } from "./contexts.ts";
import { textsWithBraces } from "./survey.ts";
import { field, items, members, oneOrMany, rootPlace, type Place } from "./place.ts";

/** A document: the one given, or one nested in an action. */
export interface Script {
  place: Place;
  sections: Map<string, Section>;
  /** The action whose `SWML` this is. */
  action?: Place;
  /** The document that holds that action. */
  outer?: Script;
}

export interface Section {
  name: string;
  place: Place;
  script: Script;
  /** Its own list of steps. */
  body: Step[];
  /** Those and the steps in their branches. */
  steps: Step[];
}

export interface Step {
  place: Place;
  /** As written, so it may be any word. The type makes a rule that names a renamed verb fail to compile. */
  verb: CallingVerbName | MessagingVerbName | "";
  /** What the verb is given, in any form; undefined for a bare name. */
  config: Place;
  section: Section;
  /** The lists of steps inside this one. */
  branches: Step[][];
}

/** A verb that takes SWAIG functions, such as `ai`. */
export interface Agent {
  step: Step;
  tools: Tool[];
  contexts: Context[];
  /** The actions in its DataMap outputs. */
  actions: Place[];
}

/** An entry of `SWAIG.functions`. */
export interface Tool {
  place: Place;
  agent: Agent;
}

/** What one walk over a document finds, nested documents included. Any value in it may be malformed. */
export interface Outline {
  dialect: Dialect;
  root: Place;
  scripts: Script[];
  sections: Section[];
  /** In the order written. */
  steps: Step[];
  /** Every list of steps that run one after another. */
  sequences: Step[][];
  /** The `when` of every branch and jump. */
  conditions: Place[];
  /** Every object with `case` branches. */
  switches: Place[];
  agents: Agent[];
  tools: Tool[];
  contexts: Context[];
  /** The actions in every DataMap output. */
  actions: Place[];
  /** Every string that holds a `{`. */
  texts: Place<string>[];
}

function verbOf(step: unknown): string {
  if (typeof step === "string") return step;
  let verb = "";
  // Older documents put a `label` beside the verb.
  if (isObject(step)) for (verb in step) if (verb !== "label" && step[verb] !== undefined) break;
  return verb;
}

function walkScript(outline: Outline, place: Place, action?: Place, outer?: Script): void {
  const script: Script = { place, sections: new Map(), action, outer };
  outline.scripts.push(script);
  for (const member of members(field(place, "sections"))) {
    const section: Section = { name: member.key, place: member, script, body: [], steps: [] };
    script.sections.set(section.name, section);
    outline.sections.push(section);
    section.body = walkSequence(outline, member, section);
  }
}

function walkSequence(outline: Outline, list: Place, section: Section): Step[] {
  const sequence = items(list).map((place) => {
    const verb = verbOf(place.value) as Step["verb"];
    const step: Step = { place, verb, config: field(place, verb), section, branches: [] };
    outline.steps.push(step);
    section.steps.push(step);
    // Older documents give a verb a list of parts, each with some of its fields.
    if (verb === "cond" || !Array.isArray(step.config.value)) walkConfig(outline, step.config, step);
    else for (const part of items(step.config)) walkConfig(outline, part, step);
    return step;
  });
  outline.sequences.push(sequence);
  return sequence;
}

function walkConfig(outline: Outline, config: Place, step: Step): void {
  const { verb } = step;
  if (verb === "cond" || verb === "switch") return walkChoice(outline, config, step);
  const { value } = config;
  // These take the user's own keys, which mean nothing here.
  if (!isObject(value) || verb === "set" || verb === "return") return;
  if (value.when !== undefined) outline.conditions.push(field(config, "when"));
  if (value.confirm !== undefined) walkBranch(outline, field(config, "confirm"), step);
  if (verb === "connect") walkDevices(outline, config, step);
  if (value.on_return !== undefined) walkBranch(outline, field(config, "on_return"), step);
  if (value.result !== undefined) walkChoice(outline, field(config, "result"), step);
  if (value.switch !== undefined) outline.switches.push(field(config, "switch"));
  if (config === step.config && (value.SWAIG !== undefined || isObject(value.prompt)))
    walkAgent(outline, step);
}

/** Each of the devices that a `connect` dials can have its own `confirm`. */
function walkDevices(outline: Outline, config: Place, step: Step): void {
  for (const key of ["serial", "parallel", "serial_parallel"]) {
    for (const group of items(field(config, key))) {
      for (const device of oneOrMany(group)) walkBranch(outline, field(device, "confirm"), step);
    }
  }
}

function walkBranch(outline: Outline, list: Place, step: Step): void {
  if (Array.isArray(list.value)) step.branches.push(walkSequence(outline, list, step.section));
}

/** A list of conditions, or an object of cases. */
function walkChoice(outline: Outline, choice: Place, step: Step): void {
  for (const clause of items(choice)) {
    const when = field(clause, "when");
    if (when.value !== undefined) outline.conditions.push(when);
    walkBranch(outline, field(clause, "then"), step);
    walkBranch(outline, field(clause, "else"), step);
  }
  if (!isObject(choice.value)) return;
  outline.switches.push(choice);
  for (const branch of members(field(choice, "case"))) walkBranch(outline, branch, step);
  walkBranch(outline, field(choice, "default"), step);
}

function walkAgent(outline: Outline, step: Step): void {
  const agent: Agent = { step, tools: [], contexts: contextsIn(step.config), actions: [] };
  outline.agents.push(agent);
  for (const context of agent.contexts) outline.contexts.push(context);
  for (const place of items(field(field(step.config, "SWAIG"), "functions"))) {
    const tool = { place, agent };
    agent.tools.push(tool);
    outline.tools.push(tool);
    const dataMap = field(place, "data_map");
    if (dataMap.value === undefined) continue;
    for (const stage of [dataMap, ...oneOrMany(field(dataMap, "webhooks"))]) {
      walkOutput(outline, field(stage, "output"), agent);
      for (const expression of oneOrMany(field(stage, "expressions"))) {
        walkOutput(outline, field(expression, "output"), agent);
        walkOutput(outline, field(expression, "nomatch-output"), agent);
      }
    }
  }
}

function walkOutput(outline: Outline, output: Place, agent: Agent): void {
  for (const action of oneOrMany(field(output, "action"))) {
    outline.actions.push(action);
    agent.actions.push(action);
    const nested = field(action, "SWML");
    if (isObject(nested.value)) walkScript(outline, nested, action, agent.step.section.script);
  }
}

/** Walks a document of any shape. It recurses, so the value must be within the depth limit. */
export function outlineOf(document: unknown, dialect: Dialect = "calling"): Outline {
  const root = rootPlace(document);
  return outlineAt(root, textsWithBraces(root), dialect);
}

/** The same, for a caller that has surveyed the document already. */
export function outlineAt(root: Place, texts: Place<string>[], dialect: Dialect = "calling"): Outline {
  const outline: Outline = {
    dialect,
    root,
    scripts: [],
    sections: [],
    steps: [],
    sequences: [],
    conditions: [],
    switches: [],
    agents: [],
    tools: [],
    contexts: [],
    actions: [],
    texts,
  };
  walkScript(outline, root);
  return outline;
}
