/** What the caller does at a prompt. Text of keypad characters is digits, `""` is silence, other text is speech. */
export type Input = string | { digits: string } | { speech: string; confidence?: number } | { hangup: true };

/** What a server answers: to `request`, a fetch of a remote script, a DataMap or a tool's webhook. */
export interface Reply {
  /** `*` stands for any text. Without a `?`, the request's query is ignored. */
  url: string;
  method?: string;
  /** 200 by default. */
  status?: number;
  headers?: Record<string, string>;
  /** Text is sent as it is, and anything else as JSON. */
  body?: unknown;
  /** No reply comes. */
  error?: "timeout" | "unreachable";
}

/** How a verb turns out: its result, such as `failed`, alone or with more variables and the time that it took. */
export type Outcome = string | { result?: string; vars?: Record<string, unknown>; seconds?: number };

/** What the model does during `ai`: it calls a tool, or moves to a step or a context. */
export type ToolCall =
  { name: string; args?: Record<string, unknown> } | { step: string } | { context: string };

/** All that comes from outside a script during one call or message. */
export interface Scenario {
  /** One for each prompt. For a message, the first is its body. */
  inputs?: readonly Input[];
  from?: string;
  to?: string;
  /** Fields of `call`. */
  call?: Record<string, unknown>;
  /** Fields of `message`. */
  message?: Record<string, unknown>;
  vars?: Record<string, unknown>;
  envs?: Record<string, unknown>;
  params?: Record<string, unknown>;
  /** When it starts, in ISO 8601. The present by default. */
  now?: string;
  replies?: readonly Reply[];
  /** By verb. A list is used in order, and its last entry repeats. */
  outcomes?: Record<string, Outcome | readonly Outcome[]>;
  tools?: readonly ToolCall[];
  /** What the model makes of the post-prompt. */
  summary?: string | Record<string, unknown>;
  /** The query with which an agent is asked for its document. */
  query?: Record<string, string>;
}
