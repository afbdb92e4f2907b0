import type { ChannelFeature, ChatPost, Inquiry, InquiryResponse, Origin, Outcome } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { onTestFinished } from "vitest";
import type {
  AgentAction,
  Decision,
  Grant,
  GrantStore,
  LateAnswer,
  Permissions,
  RelayOptions,
  StoredGrant,
  ToolCall,
  Turn,
} from "../src/index.ts";
import { Relay } from "../src/index.ts";

export class MemoryGrantStore implements GrantStore {
  readonly decisions: Decision[] = [];
  readonly #grants = new Map<string, StoredGrant>();
  #ids = 0;

  async useGrant(grant: Grant, now: number) {
    const stored = this.#grants.get(keyOf(grant));
    if (stored) this.#grants.set(keyOf(grant), { ...stored, usedAt: now });
    return stored !== undefined;
  }

  async addGrant(grant: Grant, now: number) {
    this.#grants.set(keyOf(grant), { ...grant, id: ++this.#ids, grantedAt: now, usedAt: now });
  }

  async listGrants() {
    return [...this.#grants.values()];
  }

  async revokeGrant(id: number) {
    const grant = [...this.#grants.values()].find((each) => each.id === id);
    return grant !== undefined && this.#grants.delete(keyOf(grant));
  }

  async recordDecisions(decisions: readonly Decision[]) {
    this.decisions.push(...decisions);
  }

  async listDecisions({
    after = 0,
    before,
    since = 0,
    message,
    limit,
  }: Parameters<GrantStore["listDecisions"]>[0]) {
    const fitting = this.decisions
      .map((decision, index) => ({ ...decision, id: index + 1 }))
      .filter((each) => each.id > after && each.at >= since && each.message === (message ?? each.message));
    return (before === undefined ? fitting : fitting.filter(({ id }) => id < before).reverse()).slice(
      0,
      limit,
    );
  }
}

function keyOf({ server, user, conversation, action }: Grant): string {
  return JSON.stringify([server, user, conversation, action]);
}

type Said = Partial<InquiryResponse>;

export const ONCE = { kind: "approval", behavior: "allow_once" } as const;
export const FOR_TURN = { kind: "approval", behavior: "allow_turn" } as const;
export const ALWAYS = { kind: "approval", behavior: "allow_always" } as const;
export const DENY = { kind: "approval", behavior: "deny" } as const;

/** The people in the chats. `jira` can show nothing, `cron` takes returns, and `slack` has a reply tool. */
class FakeChannels extends EventEmitter {
  readonly shown: Inquiry[] = [];
  readonly outcomes: Outcome[] = [];
  readonly starting = new Set<string>();
  /** The servers whose approvals never say who gave them. */
  readonly anonymous = new Set<string>();
  /** Answers for the coming inquiries, each given before `inquire` returns. */
  readonly script: Said[] = [];
  #ids = 0;

  supports(server: string, feature: ChannelFeature) {
    if (feature === "caller") return server === "slack";
    if (feature === "named-approval" && this.anonymous.has(server)) return false;
    return this.starting.has(server) ? undefined : server !== "jira";
  }

  takesReturns(server: string) {
    return server === "cron";
  }

  chatPost(
    origin: Origin,
    { server, tool, arguments: { to, text, ...rest } }: ToolCall,
  ): ChatPost | undefined {
    const aimed = server === origin.server && tool === "post" && to === origin.session;
    return aimed ? { text: String(text), plain: Object.keys(rest).length === 0 } : undefined;
  }

  newInquiryId() {
    return `id${++this.#ids}`;
  }

  inquire(inquiry: Inquiry) {
    this.shown.push(inquiry);
    const said = this.script.shift();
    if (said) this.answer(said);
    this.emit("shown", inquiry);
  }

  resolve(_inquiry: Inquiry, outcome: Outcome) {
    this.outcomes.push(outcome);
  }

  next(): Promise<Inquiry> {
    return new Promise((resolve) => this.once("shown", resolve));
  }

  /** The requester answers, unless `said` has another `user` or an undefined one. */
  answer(said: Said, inquiry = this.shown.at(-1)) {
    this.emit("response", {
      server: inquiry?.origin.server,
      id: inquiry?.id,
      user: inquiry?.origin.user,
      ...said,
    });
  }
}

export function callOf(name: string, given: Record<string, unknown> = {}): ToolCall {
  const [, server, tool = name] = /^(.+)__(.+)$/.exec(name) ?? [];
  return { name, server, tool, arguments: given };
}

export function shell(command: string): AgentAction {
  return { kind: "execute", title: "Run", input: { command }, command, paths: [], diffs: [] };
}

export const SERVERS = ["slack", "jira", "shop", "cron"];

export const SANDBOX = { sandboxed: true, ask: true, legacy: false };
export const HOST = { sandboxed: false, ask: true, legacy: false };

/** A relay with one running turn, from ana in Slack's channel C1 unless `first` says otherwise. */
export function stage(
  permissions: Partial<Permissions> = {},
  first: Partial<Turn> = {},
  options: Partial<RelayOptions> = {},
) {
  const channels = new FakeChannels();
  const store = new MemoryGrantStore();
  const log = {
    attached: [] as string[],
    sent: [] as string[],
    late: [] as LateAnswer[],
    problems: [] as string[],
    by: [] as string[],
  };
  const crowd = new AbortController();
  const { signal } = new AbortController();
  let life = new AbortController();
  let turn: Turn;
  const begin = (changes: Partial<Turn> = {}) => {
    life.abort();
    life = new AbortController();
    turn = {
      message: 1,
      conversation: "C1",
      origin: { server: "slack", user: "ana", session: "C1" },
      private: false,
      cause: "person",
      route: {},
      signal: life.signal,
      awaitPerson: (wait) => wait(crowd.signal),
      attach: (path) => log.attached.push(path),
      noteSent: (text) => log.sent.push(text),
      ...changes,
    };
  };
  begin(first);
  const base = { servers: SERVERS, operatorChannel: "local", memoryTools: ["memory_add"] };
  const relay = new Relay({
    channels,
    store,
    permissions: { ...base, ...permissions },
    turnOf: () => turn,
    resolveTool: (name) => (name.startsWith("unknown") ? undefined : callOf(name)),
    returnToken: async (_, server) => `token for ${server}`,
    onLateAnswer: (message) => log.late.push(message),
    ...options,
  });
  relay.on("problem", (problem) => log.problems.push(problem)).on("decision", ({ by }) => log.by.push(by));
  onTestFinished(() => relay.close());
  const decide = (name: string, given?: Record<string, unknown>) =>
    relay.decide("c", callOf(name, given), signal);
  return {
    ...log,
    relay,
    channels,
    store,
    crowd,
    begin,
    decide,
    end: () => life.abort(),
    configure: (changes: Partial<Permissions>) => relay.configure({ ...base, ...changes }),
    allowed: async (name: string, given?: Record<string, unknown>) => (await decide(name, given)).allowed,
    reach: (host: string, port = 443, until = signal) => relay.permitHost("c", host, port, until),
    permit: (action: AgentAction) => relay.permit("c", action, signal),
    async use(name: string, given: Record<string, unknown>) {
      const tool = relay.ownTools.find(({ definition }) => definition.name === name);
      const result = await tool?.call(given, { caller: "c", signal });
      return { text: result?.content[0]?.text, isError: result?.isError };
    },
  };
}
