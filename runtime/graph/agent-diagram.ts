import { fieldsOf, listOf, textOf } from "../simulate/verb.ts";
import type { Box, DiagramBuilder, Row } from "./diagram.ts";

const TOOLS_SHOWN = 12;

/** The opening words of a prompt, a context or a step, without Markdown headings. */
function gist(holder: unknown): string {
  const { text, pom } = fieldsOf(holder);
  const { body, bullets } = fieldsOf(listOf(pom)[0]);
  return textOf(text ?? body ?? listOf(bullets)[0]).replace(/^#+ .*$/gm, "");
}

export function agentRows(verb: string, config: unknown): Row[] {
  const { prompt, SWAIG } = fieldsOf(config);
  const { functions, includes } = fieldsOf(SWAIG);
  const names = [
    ...listOf(functions).map((tool) => fieldsOf(tool).function),
    ...listOf(includes).flatMap((include) => listOf(fieldsOf(include).functions)),
  ].map(textOf);
  const shown =
    names.length > TOOLS_SHOWN
      ? [...names.slice(0, TOOLS_SHOWN - 1), `and ${names.length - TOOLS_SHOWN + 1} more`]
      : names;
  return [
    { head: verb, detail: gist(prompt) },
    ...shown.map((detail, index) => ({ head: index === 0 ? "tools" : "", detail })),
  ];
}

interface DrawnContext {
  fields: Record<string, unknown>;
  steps: { fields: Record<string, unknown>; box: Box }[];
  entry: Box;
}

function drawContext(diagram: DiagramBuilder, name: string, context: unknown): DrawnContext {
  const group = diagram.group(`context: ${name}`);
  const fields = fieldsOf(context);
  const steps = listOf(fields.steps).map((step) => {
    const { name: head, functions } = fieldsOf(step);
    const tools = listOf(functions).map(textOf).join(", ");
    const rows = [
      { head: textOf(head), detail: gist(step) },
      ...(tools ? [{ head: "tools", detail: tools }] : []),
    ];
    return { fields: fieldsOf(step), box: diagram.box(group, "agent", ...rows) };
  });
  const initial = steps.find((step) => step.fields.name === fields.initial_step) ?? steps[0];
  return {
    fields,
    steps,
    entry: initial?.box ?? diagram.box(group, "agent", { head: name, detail: gist(context) }),
  };
}

/** Draws each context as a group of its steps, linked by the moves that the agent may make. */
export function drawContexts(diagram: DiagramBuilder, agent: Box, config: unknown): void {
  const written = Object.entries(fieldsOf(fieldsOf(fieldsOf(config).prompt).contexts));
  const contexts = new Map(written.map(([name, context]) => [name, drawContext(diagram, name, context)]));
  const start = contexts.get("default");
  if (start) diagram.link(agent, start.entry, "", "call");

  for (const { fields: context, steps, entry } of contexts.values()) {
    const named = new Map(steps.map(({ fields, box }) => [fields.name, box]));
    const linkContexts = (from: Box, names: unknown): void => {
      for (const name of listOf(names)) {
        const target = contexts.get(textOf(name));
        if (target) diagram.link(from, target.entry, "", "jump");
      }
    };
    linkContexts(entry, context.valid_contexts);
    for (const [index, { fields, box }] of steps.entries()) {
      const onward = fields.end === true ? [] : (fields.valid_steps ?? context.valid_steps ?? "next");
      for (const name of listOf(onward)) {
        const target = name === "next" ? steps[index + 1]?.box : named.get(name);
        if (target) diagram.link(box, target);
      }
      linkContexts(box, fields.valid_contexts);
    }
  }
}
