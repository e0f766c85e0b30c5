import { randomUUID } from "node:crypto";
import { seal, unseal } from "./cipher.ts";
import { atLeast, ValidationException } from "./errors.ts";
import { frozenCopy } from "./frozen.ts";

export const CommType = {
  TEXT: "text",
  COMMAND: "command",
  DATA: "data",
  MEDIA: "media",
  EVENT: "event",
  SYSTEM: "system",
  ERROR: "error",
  STREAM: "stream",
} as const;
export type CommType = (typeof CommType)[keyof typeof CommType];

export const CommRole = {
  USER: "user",
  ASSISTANT: "assistant",
  SYSTEM: "system",
  FUNCTION: "function",
  TOOL: "tool",
} as const;
export type CommRole = (typeof CommRole)[keyof typeof CommRole];

export const Priority = { LOW: "low", NORMAL: "normal", HIGH: "high", CRITICAL: "critical" } as const;
export type Priority = (typeof Priority)[keyof typeof Priority];

export interface MediaItem {
  readonly name: string;
  readonly url: string;
  readonly mimeType: string;
}

export type CommData = Readonly<Record<string, unknown>>;

export interface CommOptions {
  id?: string;
  from?: string;
  to?: string;
  type?: CommType;
  role?: CommRole;
  timestamp?: number;
  conversationId?: string;
  thread?: string;
  parentId?: string;
  data?: CommData;
  media?: readonly MediaItem[];
  mentions?: readonly string[];
  priority?: Priority;
  ttl?: number;
  expiresAt?: number;
}

const NO_DATA: CommData = Object.freeze({});
const NO_ITEMS: readonly never[] = Object.freeze([]);

function kept<Value>(value: Value | undefined, empty: Value): Value {
  return value === undefined || value === empty ? empty : frozenCopy(value);
}

const PRIORITIES = Object.values(Priority);

/** Checked here, or a misspelt one would fail only under load, when messages first have to wait. */
function checkedPriority(priority: Priority): Priority {
  if (priority === "normal" || PRIORITIES.includes(priority)) return priority;
  throw new ValidationException(`Unknown priority "${priority}". Use one of: ${PRIORITIES.join(", ")}`);
}

/** An immutable message. Its methods return new ones. */
export class Comm {
  readonly id: string;
  readonly content: string;
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly type: CommType;
  readonly role: CommRole;
  /** Milliseconds since 1970, like `expiresAt`. */
  readonly timestamp: number;
  readonly conversationId: string | undefined;
  readonly thread: string | undefined;
  readonly parentId: string | undefined;
  readonly data: CommData;
  readonly media: readonly MediaItem[];
  readonly mentions: readonly string[];
  readonly priority: Priority;
  readonly encrypted: boolean;
  /** Lifetime in milliseconds. */
  readonly ttl: number | undefined;
  readonly expiresAt: number | undefined;

  /** Takes back the JSON of a message too: `new Comm(json.content, json)`. */
  constructor(content: string, options: CommOptions & { encrypted?: boolean } = {}) {
    if (typeof content !== "string") {
      throw new ValidationException(`A message's content must be a string, not ${typeof content}`);
    }
    this.id = options.id ?? randomUUID();
    this.content = content;
    this.from = options.from;
    this.to = options.to;
    this.type = options.type ?? "text";
    this.role = options.role ?? "user";
    this.timestamp = options.timestamp ?? Date.now();
    this.conversationId = options.conversationId;
    this.thread = options.thread;
    this.parentId = options.parentId;
    this.data = kept(options.data, NO_DATA);
    this.media = kept(options.media, NO_ITEMS);
    this.mentions = kept(options.mentions, NO_ITEMS);
    this.priority = checkedPriority(options.priority ?? "normal");
    this.encrypted = options.encrypted ?? false;
    this.ttl = options.ttl === undefined ? undefined : atLeast(0, "ttl", options.ttl);
    this.expiresAt = options.expiresAt ?? (this.ttl === undefined ? undefined : this.timestamp + this.ttl);
    Object.freeze(this);
  }

  /** An answer to the sender, in the same thread, with this message's data, priority and expiry. */
  reply(content: string, from = this.to, { type, data }: Pick<CommOptions, "type" | "data"> = {}): Comm {
    return new Comm(content, {
      from,
      to: this.from,
      type,
      role: "assistant",
      conversationId: this.conversationId ?? this.id,
      thread: this.thread ?? this.id,
      parentId: this.id,
      data: data ? { ...this.data, ...data } : this.data,
      priority: this.priority,
      ttl: this.ttl,
      expiresAt: this.expiresAt,
    });
  }

  withData(key: string, value: unknown): Comm;
  withData(entries: CommData): Comm;
  withData(keyOrEntries: string | CommData, value?: unknown): Comm {
    if (this.encrypted) throw new ValidationException("Add data before encrypt(), or it would stay readable");
    const entries = typeof keyOrEntries === "string" ? { [keyOrEntries]: value } : keyOrEntries;
    return this.#with({ data: { ...this.data, ...entries } });
  }

  critical(): Comm {
    return this.#with({ priority: "critical" });
  }

  highPriority(): Comm {
    return this.#with({ priority: "high" });
  }

  lowPriority(): Comm {
    return this.#with({ priority: "low" });
  }

  /** Expires `ttl` milliseconds from now. */
  expires(ttl: number): Comm {
    return this.#with({ ttl, expiresAt: Date.now() + ttl });
  }

  isExpired(): boolean {
    return this.expiresAt !== undefined && Date.now() >= this.expiresAt;
  }

  /** Seals content, data, media and mentions with AES-256-GCM. The fields that route it stay readable. */
  encrypt(key: Uint8Array): Comm {
    if (this.encrypted) throw new ValidationException("The message is already encrypted");
    const { content, data, media, mentions } = this;
    const sealed = seal({ content, data, media, mentions }, key, this.id);
    return new Comm(sealed, { ...this, data: NO_DATA, media: NO_ITEMS, mentions: NO_ITEMS, encrypted: true });
  }

  decrypt(key: Uint8Array): Comm {
    if (!this.encrypted) throw new ValidationException("The message is not encrypted");
    const opened = unseal(this.content, key, this.id) as Pick<
      Comm,
      "content" | "data" | "media" | "mentions"
    >;
    return new Comm(opened.content, { ...this, ...opened, encrypted: false });
  }

  #with(changes: CommOptions): Comm {
    return new Comm(this.content, { ...this, ...changes });
  }
}

export function comm(content: string, options?: CommOptions): Comm {
  return new Comm(content, options);
}

export function quickComm(
  content: string,
  from?: string,
  to?: string,
  type?: CommType,
  role?: CommRole,
): Comm {
  return new Comm(content, { from, to, type, role });
}

export function systemComm(content: string, to?: string): Comm {
  return quickComm(content, "system", to, "system", "system");
}

export function errorComm(error: string, to?: string): Comm {
  return quickComm(error, "system", to, "error", "system");
}
