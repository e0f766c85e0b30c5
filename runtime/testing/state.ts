import type { AiConfig, SwaigAction, ToggleFunctionsActionValue } from "../../generated/calling/types.ts";
import { isObject } from "../support/objects.ts";
import { Position } from "./steps.ts";
import type { Tool } from "./tools.ts";

type Data = Record<string, unknown>;

/** Why the AI has left the call. `summary` is `end()` on a call that no tool had ended. */
export type Ending = "hangup" | "stop" | "transfer" | "summary";

/** The platform takes the words as well as the booleans. */
export function isOn(value: unknown): boolean {
  return value !== false && value !== "false" && value !== 0;
}

function without(data: Data, keys: string | string[] | Data): Data {
  const names = new Set(isObject(keys) ? Object.keys(keys) : [keys].flat());
  return Object.fromEntries(Object.entries(data).filter(([name]) => !names.has(name)));
}

/** What the platform remembers from one tool call to the next, and how actions change it. */
export class CallState {
  readonly tools = new Map<string, Tool>();
  readonly position: Position;
  globalData: Data;
  ended: Ending | undefined;
  readonly #params: NonNullable<AiConfig["params"]>;
  readonly #metadata = new Map<string, Data>();
  readonly #inactive = new Set<string>();

  constructor({ global_data, params = {}, prompt }: Partial<AiConfig>) {
    this.globalData = { ...global_data };
    this.position = new Position(prompt?.contexts);
    this.#params = params;
  }

  register(tools: readonly Tool[]): void {
    for (const tool of tools) {
      const known = this.tools.get(tool.name);
      if (known && known.kind !== "included") continue;
      this.tools.set(tool.name, tool);
      this.#metadata.set(tool.scope, { ...tool.definition.meta_data, ...this.metadata(tool) });
      if (!isOn(tool.definition.active)) this.#inactive.add(tool.name);
    }
  }

  metadata({ scope }: Tool): Data {
    return this.#metadata.get(scope) ?? {};
  }

  /** Why the model cannot call a tool now, if it cannot. */
  whyUnavailable(name: string): string | undefined {
    const { allowed, step } = this.position;
    if (this.ended) return `the conversation has ended (${this.ended})`;
    if (this.#inactive.has(name)) return "it is toggled off";
    if (!allowed || allowed.includes(name)) return undefined;
    return `the step "${step}" allows ${allowed.length > 0 ? `only ${allowed.join(", ")}` : "no tools"}`;
  }

  /** Returns why the action had no effect, where its author would expect one. */
  apply(action: SwaigAction, caller: Tool): string | undefined {
    const { set_global_data, unset_global_data, set_meta_data, unset_meta_data } = action;
    if ((set_global_data || unset_global_data) && !isOn(this.#params.swaig_set_global_data)) {
      return "Global data is unchanged, as swaig_set_global_data is false.";
    }
    if (action.SWML && !isOn(this.#params.swaig_allow_swml))
      return "SWML is ignored, as swaig_allow_swml is false.";
    if (set_global_data) this.globalData = { ...this.globalData, ...set_global_data };
    if (unset_global_data) this.globalData = without(this.globalData, unset_global_data);
    if (set_meta_data) this.#metadata.set(caller.scope, { ...this.metadata(caller), ...set_meta_data });
    if (unset_meta_data) this.#metadata.set(caller.scope, without(this.metadata(caller), unset_meta_data));
    for (const ending of ["hangup", "stop", "transfer"] as const) {
      if (action[ending] && isOn(action[ending])) this.ended ??= ending;
    }
    if (action.toggle_functions) return this.#toggle(action.toggle_functions, caller);
    if (action.change_context) return this.position.enterContext(action.change_context);
    return action.change_step ? this.position.enterStep(action.change_step) : undefined;
  }

  #toggle(toggles: ToggleFunctionsActionValue, caller: Tool): string | undefined {
    const missed: string[] = [];
    for (const { function: names, active } of [toggles].flat()) {
      for (const name of [names].flat()) {
        if (this.tools.get(name)?.scope !== caller.scope) missed.push(name);
        else if (isOn(active)) this.#inactive.delete(name);
        else this.#inactive.add(name);
      }
    }
    if (missed.length === 0) return undefined;
    return `Not toggled: ${missed.join(", ")}. A tool reaches only those with the same meta_data_token or URL.`;
  }
}
