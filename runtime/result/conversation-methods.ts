import { ActionMethods } from "../../generated/calling/actions.ts";
import type * as Swml from "../../generated/calling/types.ts";
import { modelOf } from "../model/embedded.ts";
import { keysAt } from "../model/navigate.ts";

type Toggle = Swml.ToggleFunctionsActionValue[number];

/** `timeout` has no equivalent on the platform. */
export type FunctionToggle = Toggle | { name: Toggle["function"]; enabled: boolean; timeout?: never };

type Underscored<Key> = Key extends `${infer Head}-${infer Tail}` ? `${Head}_${Underscored<Tail>}` : Key;

export type SettingsUpdate = {
  [
    Key in keyof Swml.SettingsActionValue as string extends Key ? never : Key | Underscored<Key>
  ]?: Swml.SettingsActionValue[Key];
} & Partial<Pick<Swml.EndOfSpeechTimeoutAction, "end_of_speech_timeout">> &
  Partial<Pick<Swml.SpeechEventTimeoutAction, "speech_event_timeout">>;

let settingNames: string[] | undefined;

function settingName(key: string): string {
  settingNames ??= keysAt(modelOf("calling"), "action.settings");
  const name = key.replaceAll("_", "-");
  if (settingNames.includes(name)) return name;
  throw new TypeError(`"${key}" cannot change during a call. The settings are ${settingNames.join(", ")}.`);
}

function toToggle(toggle: FunctionToggle): Toggle {
  if (!("name" in toggle)) return toggle;
  if (toggle.timeout !== undefined) {
    throw new TypeError('A toggle has no "timeout". Toggle the function back from a later result.');
  }
  if (toggle.enabled === undefined) throw new TypeError(`The toggle of "${toggle.name}" needs "enabled".`);
  return { function: toggle.name, active: toggle.enabled };
}

/** The actions that steer the AI and its data, under the names that SignalWire's SDKs give them. */
export abstract class ConversationMethods extends ActionMethods {
  /** Holds the call for at most 900 seconds. */
  override hold(timeout: Swml.HoldActionValue = 300): this {
    return super.hold(timeout);
  }

  playBackgroundFile(file: string, wait = false): this {
    return this.playbackBg(wait ? { file, wait } : { file });
  }

  stopBackgroundFile(): this {
    return this.stopPlaybackBg(true);
  }

  /** Merges into the data that the prompt and all tools see. */
  updateGlobalData(data: object): this {
    return this.setGlobalData(data as Swml.SetGlobalDataActionValue);
  }

  removeGlobalData(keys: string | readonly string[]): this {
    return this.unsetGlobalData(typeof keys === "string" ? keys : [...keys]);
  }

  /** Merges into the data of the functions that share this one's `meta_data_token`. */
  setMetadata(data: object): this {
    return this.setMetaData(data as Swml.SetMetaDataActionValue);
  }

  removeMetadata(keys: string | readonly string[]): this {
    return this.unsetMetaData(typeof keys === "string" ? keys : [...keys]);
  }

  setEndOfSpeechTimeout(milliseconds: Swml.EndOfSpeechTimeoutActionValue): this {
    return this.endOfSpeechTimeout(milliseconds);
  }

  setSpeechEventTimeout(milliseconds: Swml.SpeechEventTimeoutActionValue): this {
    return this.speechEventTimeout(milliseconds);
  }

  /** Makes the AI wait for the caller to speak. How long it waits is the agent's `attention_timeout`. */
  override waitForUser(
    enabled?: Swml.WaitForUserActionValue | null,
    timeout?: null,
    answerFirst = false,
  ): this {
    if (typeof timeout === "number") {
      throw new TypeError(
        "waitForUser() takes no timeout. Set the agent's attention_timeout parameter instead.",
      );
    }
    return super.waitForUser(answerFirst ? "answer_first" : (enabled ?? true));
  }

  /** Reaches only the functions that share this one's `meta_data_token`. */
  override toggleFunctions(toggles: readonly FunctionToggle[]): this {
    return super.toggleFunctions(toggles.map(toToggle));
  }

  enableFunctionsOnTimeout(enabled = true): this {
    return this.functionsOnSpeakerTimeout(enabled);
  }

  enableExtensiveData(enabled = true): this {
    return this.extensiveData(enabled);
  }

  /** Retunes the model. The two speech timeouts become actions of their own. */
  updateSettings({ end_of_speech_timeout, speech_event_timeout, ...tuning }: SettingsUpdate): this {
    const entries = Object.entries(tuning).map(([key, value]) => [settingName(key), value]);
    if (entries.length > 0) this.settings(Object.fromEntries(entries));
    if (end_of_speech_timeout !== undefined) this.endOfSpeechTimeout(end_of_speech_timeout);
    if (speech_event_timeout !== undefined) this.speechEventTimeout(speech_event_timeout);
    return this;
  }

  /** Replaces the system prompt. To move between defined contexts, use `swmlChangeContext`. */
  switchContext(
    systemPrompt: string,
    userPrompt?: string | null,
    consolidate = false,
    fullReset = false,
  ): this {
    if (!systemPrompt) {
      throw new TypeError(
        "switchContext() needs a system prompt, also to reset or consolidate. Pass the current one, or use swmlChangeContext(name).",
      );
    }
    const value: Swml.ContextSwitchActionValue = { system_prompt: systemPrompt };
    if (userPrompt) value.user_prompt = userPrompt;
    if (consolidate) value.consolidate = true;
    if (fullReset) value.full_reset = true;
    return this.contextSwitch(value);
  }

  simulateUserInput(text: string): this {
    return this.userInput(text);
  }

  /** Moves to a step of the current context, or to `next`. */
  swmlChangeStep(name: string): this {
    return this.changeStep(name);
  }

  swmlChangeContext(name: string): this {
    return this.changeContext(name);
  }

  /** Replaces this tool call in the model's history by `text`, or removes it. */
  override replaceInHistory(text: Swml.ReplaceInHistoryActionValue = true): this {
    return super.replaceInHistory(text);
  }
}
