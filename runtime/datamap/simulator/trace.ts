import type { Stage } from "../template/stages.ts";
import { Masker } from "./masking.ts";

export type TraceEvent = { stage: Stage } & (
  | { kind: "expression"; subject: string; pattern?: string; matched: boolean }
  | { kind: "request"; method: string; url: string; headers: Record<string, string>; body?: string }
  | { kind: "reply"; status: number; body: unknown }
  | { kind: "foreach"; items: number; key: string; text: string }
  | { kind: "output"; output: unknown }
  /** A template that expanded to nothing. */
  | { kind: "blank"; template: string; message: string }
  | { kind: "skipped" | "failure"; message: string }
);

export class Trace {
  readonly masker = new Masker();
  readonly #events: TraceEvent[] = [];
  readonly #blanks = new Set<string>();

  add(event: TraceEvent): void {
    this.#events.push(event);
  }

  blank(stage: Stage, template: string, message: string): void {
    const key = `${stage} ${template}`;
    if (!this.#blanks.has(key)) this.add({ stage, kind: "blank", template, message });
    this.#blanks.add(key);
  }

  masked(): TraceEvent[] {
    return this.masker.scrub(this.#events);
  }
}

function describe(event: TraceEvent): string[] {
  switch (event.kind) {
    case "expression": {
      const verdict = event.matched ? "matches" : "does not match";
      return [`${JSON.stringify(event.subject)} ${verdict} ${event.pattern ?? "a number other than 0"}`];
    }
    case "request": {
      const headers = Object.entries(event.headers).map(([name, value]) => `${name}: ${value}`);
      return [`${event.method} ${event.url}`, ...headers, ...(event.body === undefined ? [] : [event.body])];
    }
    case "reply":
      return [`Status ${event.status}: ${JSON.stringify(event.body)}`];
    case "foreach":
      return [`${event.items} item(s) make ${event.key}: ${JSON.stringify(event.text)}`];
    case "output":
      return [`Output: ${JSON.stringify(event.output)}`];
    default:
      return [event.message];
  }
}

/** A trace as text, with a heading for each stage. */
export function formatTrace(trace: readonly TraceEvent[]): string {
  return trace
    .flatMap((event, index) => [
      ...(event.stage === trace[index - 1]?.stage ? [] : [`--- ${event.stage} ---`]),
      ...describe(event),
    ])
    .join("\n");
}
