import type { CallingDocument } from "../../generated/calling/types.ts";
import type { ContextBuilder } from "../contexts/context-builder.ts";
import { diagnosticsOf, refuseErrors } from "./check.ts";
import { EMPTY_CONFIG } from "./config.ts";
import type { Config, SwmlDocument } from "./config.ts";
import { indexJson, templateOf, templateSharing } from "./template.ts";
import type { JsonIndex, Template } from "./template.ts";

/** The platform's default for `max_duration`. */
const DEFAULT_CALL_SECONDS = 4 * 3600;
/** Assumed when `max_duration` is a variable. */
const UNKNOWN_CALL_SECONDS = 24 * 3600;
/** For ringing before the answer, and the summary after the end. */
const TOKEN_MARGIN_SECONDS = 3600;

export interface Compiled {
  document: SwmlDocument;
  template: Template;
  tokenSeconds: number;
  /** It refers to something that each view must supply. */
  incomplete: boolean;
}

function longestCall({ sections }: SwmlDocument): number {
  let seconds = DEFAULT_CALL_SECONDS;
  for (const steps of Object.values(sections as CallingDocument["sections"])) {
    const limit = steps.find(({ answer }) => answer)?.answer?.max_duration;
    if (limit !== undefined)
      seconds = Math.max(seconds, typeof limit === "number" ? limit : UNKNOWN_CALL_SECONDS);
  }
  return seconds;
}

/** Each part is checked when it is set. Only these can still be wrong together, as a goto and its label. */
function keepsReferences(before: Config, after: Config): boolean {
  const parts = ["document", "preAnswer", "postAnswer", "postAi", "contexts"] as const;
  return (
    parts.every((part) => before[part] === after[part]) &&
    before.skills.every((skill) => after.skills.includes(skill))
  );
}

/** A configuration as it is being changed, and the document that it gives. A request's view has its own. */
export class Draft {
  readonly config: Config;
  /** The draft that this one was forked from. */
  readonly base: Draft | undefined;
  /** A dynamic callback may yet supply what this configuration refers to. */
  provisional = false;
  /** Whether the caller is a dynamic callback, which must change only its view. */
  isLocked: (() => boolean) | undefined;
  /** What `defineContexts` hands out. The configuration holds a copy of its latest state. */
  contextBuilder: ContextBuilder | undefined;
  readonly #build: (draft: Draft) => SwmlDocument;
  #compiled: Compiled | undefined;
  #index: JsonIndex | undefined;

  constructor(build: (draft: Draft) => SwmlDocument, base?: Draft) {
    this.#build = build;
    this.base = base;
    this.config = { ...(base?.config ?? EMPTY_CONFIG) };
  }

  fork(): Draft {
    return new Draft(this.#build, this);
  }

  change(changes: Partial<Config>): void {
    if (this.isLocked?.()) {
      throw new Error(
        "A dynamic callback must configure its fourth argument, not the agent that all calls share",
      );
    }
    Object.assign(this.config, changes);
    this.#compiled = this.#index = undefined;
  }

  compile(): Compiled {
    return (this.#compiled ??= this.#compile());
  }

  #compile(): Compiled {
    const [pending] = this.config.pendingSkills;
    if (pending) throw new Error(`The skill ${pending.name} is still being set up: await ready() first`);
    const document = this.#build(this);
    const { base } = this;
    const isSound = !base?.compile().incomplete && keepsReferences(base?.config ?? EMPTY_CONFIG, this.config);
    const diagnostics = isSound ? [] : diagnosticsOf(document);
    if (!this.provisional) refuseErrors("This configuration", diagnostics);
    const template = base ? templateSharing(document, base.#jsonIndex()) : templateOf(document);
    return {
      document,
      template,
      tokenSeconds: longestCall(document) + TOKEN_MARGIN_SECONDS,
      incomplete: diagnostics.some(({ severity }) => severity === "error"),
    };
  }

  #jsonIndex(): JsonIndex {
    return (this.#index ??= indexJson(this.compile().document));
  }
}
