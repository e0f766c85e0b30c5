import type { Comm } from "../comm.ts";
import { gatheringTime, NO_LIMIT, untilAborted, withDeadline, type RunContext } from "../deadline.ts";
import { AgentNotFoundException, atLeast } from "../errors.ts";
import { attempt, replyFrom, type Agent, type CommResult } from "../processor.ts";
import { expiredError, Mailbox, type MailboxLimits } from "./mailbox.ts";
import { Traffic } from "./traffic.ts";

export interface CommHubOptions extends Partial<MailboxLimits> {
  /** Messages and replies that `history` keeps. Default 1000. */
  historyLimit?: number;
}

export interface SendOptions extends RunContext {
  timeoutMs?: number;
}

/** Counted since the hub was made or reset. */
export interface CommHubAnalytics {
  /** Messages sent, delivered or not. A broadcast counts once for each recipient. */
  totalComms: number;
  /** Agents registered now. */
  activeAgents: number;
  /** Messages sent per second. */
  messageRate: number;
  /** Messages waiting now. */
  queueSize: number;
  /** The share of finished sends that were refused, threw, timed out or got an error reply. */
  errorRate: number;
}

function checkedLimits(limits: Partial<MailboxLimits>, defaults: MailboxLimits): MailboxLimits {
  return {
    concurrency: atLeast(1, "concurrency", limits.concurrency ?? defaults.concurrency),
    queueLimit: atLeast(0, "queueLimit", limits.queueLimit ?? defaults.queueLimit),
  };
}

/** Delivers messages to agents within one process. */
export class CommHub {
  readonly #mailboxes = new Map<string, Mailbox>();
  readonly #limits: MailboxLimits;
  readonly #historyLimit: number;
  #traffic: Traffic;

  constructor({ historyLimit = 1000, ...limits }: CommHubOptions = {}) {
    this.#limits = checkedLimits(limits, { concurrency: 100, queueLimit: 1000 });
    this.#historyLimit = atLeast(0, "historyLimit", historyLimit);
    this.#traffic = new Traffic(historyLimit);
  }

  /** An agent with the id of another takes its place, and its waiting messages. */
  register(agent: Agent, ownLimits: Partial<MailboxLimits> = {}): this {
    const limits = checkedLimits(ownLimits, this.#limits);
    const mailbox = this.#mailboxes.get(agent.id);
    if (mailbox) Object.assign(mailbox, { agent, limits }).admit();
    else this.#mailboxes.set(agent.id, new Mailbox(agent, limits));
    return this;
  }

  /** Messages that the agent is handling finish; those that wait are refused. */
  unregister(agentId: string): boolean {
    this.#mailboxes.get(agentId)?.refuseWaiting(new AgentNotFoundException(agentId));
    return this.#mailboxes.delete(agentId);
  }

  agents(): Agent[] {
    return Array.from(this.#mailboxes.values(), (mailbox) => mailbox.agent);
  }

  /** Has the agent handle the message, and resolves to its reply. */
  send(comm: Comm, agentId = comm.to, options: SendOptions = NO_LIMIT): Promise<Comm> {
    const id = agentId ?? "(the message has no `to`)";
    if (options.timeoutMs === undefined) return this.#deliver(comm, id, options);
    return withDeadline(options.timeoutMs, options, (context) => this.#deliver(comm, id, context));
  }

  /** Sends to the listed agents, or to all but the sender, and reports on each. */
  async broadcast(
    comm: Comm,
    agentIds?: readonly string[],
    options: SendOptions = NO_LIMIT,
  ): Promise<CommResult[]> {
    const ids = agentIds ?? [...this.#mailboxes.keys()].filter((id) => id !== comm.from);
    return withDeadline(gatheringTime(options.timeoutMs, options), options, (context) =>
      Promise.all(ids.map((id) => attempt(id, () => this.#deliver(comm, id, context), comm, context))),
    );
  }

  /** The latest delivered messages and their replies, oldest first. */
  history(limit = 100): Comm[] {
    return this.#traffic.latest(limit);
  }

  getAnalytics(): CommHubAnalytics {
    const { sent, finished, failed } = this.#traffic;
    return {
      totalComms: sent,
      activeAgents: this.#mailboxes.size,
      messageRate: this.#traffic.sentPerSecond(),
      queueSize: [...this.#mailboxes.values()].reduce((sum, mailbox) => sum + mailbox.waiting, 0),
      errorRate: finished === 0 ? 0 : failed / finished,
    };
  }

  /** Unregisters every agent, and forgets the history and the counts. */
  reset(): void {
    for (const id of this.#mailboxes.keys()) this.unregister(id);
    this.#traffic = new Traffic(this.#historyLimit);
  }

  async #deliver(comm: Comm, agentId: string, context: RunContext): Promise<Comm> {
    const traffic = this.#traffic;
    const { signal } = context;
    let entered: Mailbox | undefined;
    traffic.sent++;
    try {
      const mailbox = this.#mailboxes.get(agentId);
      if (!mailbox) throw new AgentNotFoundException(agentId, this.#mailboxes.keys());
      signal?.throwIfAborted();
      const turn = mailbox.enter(comm, signal);
      if (turn) await turn;
      entered = mailbox;
      if (comm.isExpired()) throw expiredError(comm);
      traffic.remember(comm);
      const { agent } = mailbox;
      const answer = signal ? abandonable(agent, comm, context, signal) : agent.process(comm, context);
      const reply = replyFrom(agentId, comm, await answer);
      traffic.remember(reply);
      if (reply.type === "error") traffic.failed++;
      return reply;
    } catch (error) {
      traffic.failed++;
      throw error;
    } finally {
      traffic.finished++;
      entered?.leave();
    }
  }
}

/** Apart from `#deliver`, so that a send without a signal allocates no closure. */
function abandonable(agent: Agent, comm: Comm, context: RunContext, signal: AbortSignal): Promise<Comm> {
  return untilAborted(signal, () => agent.process(comm, context));
}
