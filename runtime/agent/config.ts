import type {
  AnswerConfig,
  CallingDocument,
  CallingStep,
  RecordCallConfig,
} from "../../generated/calling/types.ts";
import type { DebugEvent, PostPromptReport } from "../../generated/calling/types.ts";
import type { MessagingDocument } from "../../generated/messaging/types.ts";
import type { ContextBuilder } from "../contexts/context-builder.ts";
import type { Pom } from "../pom/index.ts";
import type { Query } from "../serve/query.ts";
import type { ServiceOptions } from "../serve/settings.ts";
import type { SkillSetup } from "../skills/skill-setup.ts";
import type { Toolbox } from "./toolbox.ts";
import type { AiParams, Hint, Language, LlmParams, Pronunciation, Swaig } from "./wire.ts";

export type SwmlDocument = CallingDocument | MessagingDocument;

export interface AgentOptions extends ServiceOptions {
  /** Default: true. */
  autoAnswer?: boolean;
  /** The longest that a call may last, in seconds. The platform's default is four hours. */
  maxDuration?: number;
  /** Default: false. */
  recordCall?: boolean;
  /** Default: `mp4`. */
  recordFormat?: RecordCallConfig["format"];
  /** Default: true. */
  recordStereo?: boolean;
}

/** The post-prompt's JSON; its text, if it is not JSON; or `null`, if there is none. */
export type Summary = Record<string, unknown> | unknown[] | string | null;
export type SummaryHandler = (summary: Summary, raw: PostPromptReport) => unknown;
export type ConversationFetcher = (raw: PostPromptReport) => string | undefined | Promise<string | undefined>;

/** One event's own fields, with its name as `label`. */
export type LabelledEvent = { label: string; call_id: string } & Record<string, unknown>;
export type DebugEventHandler = (event: LabelledEvent, raw: DebugEvent) => unknown;

/** All that a request may change. Its values are replaced and never altered, so views can share them. */
export interface Config {
  readonly tools: Toolbox;
  readonly query: Query;
  readonly webHookUrl?: string;
  /** A plain service's own; an agent's is built from the fields below. */
  readonly document: SwmlDocument;

  readonly promptText?: string;
  readonly pom: Pom;
  readonly promptParams: LlmParams;
  readonly postPrompt?: string;
  readonly postPromptParams: LlmParams;
  readonly postPromptUrl?: string;
  readonly contexts?: ContextBuilder;
  readonly languages: Language[];
  readonly hints: Hint[];
  readonly pronunciations: Pronunciation[];
  readonly params: AiParams;
  readonly globalData: Record<string, unknown>;
  readonly swaig: Omit<Swaig, "defaults" | "functions">;
  readonly debugLevel?: number;
  readonly skills: readonly SkillSetup[];
  /** Those of `skills` whose tools are not yet among `tools`. */
  readonly pendingSkills: readonly SkillSetup[];

  readonly preAnswer: readonly CallingStep[];
  readonly answer?: AnswerConfig;
  readonly recording?: RecordCallConfig;
  readonly postAnswer: readonly CallingStep[];
  readonly postAi: readonly CallingStep[];

  readonly sip: { enabled: boolean; autoMap: boolean; usernames: readonly string[] };
  readonly onSummary?: SummaryHandler;
  readonly onFetchConversation?: ConversationFetcher;
  readonly onDebugEvent?: DebugEventHandler;
}

export const EMPTY_CONFIG: Config = {
  tools: new Map(),
  query: {},
  webHookUrl: undefined,
  document: { version: "1.0.0", sections: { main: [] } },
  promptText: undefined,
  pom: [],
  promptParams: {},
  postPrompt: undefined,
  postPromptParams: {},
  postPromptUrl: undefined,
  contexts: undefined,
  languages: [],
  hints: [],
  pronunciations: [],
  params: {},
  globalData: {},
  swaig: {},
  debugLevel: undefined,
  skills: [],
  pendingSkills: [],
  preAnswer: [],
  answer: undefined,
  recording: undefined,
  postAnswer: [],
  postAi: [],
  sip: { enabled: false, autoMap: false, usernames: [] },
  onSummary: undefined,
  onFetchConversation: undefined,
  onDebugEvent: undefined,
};
