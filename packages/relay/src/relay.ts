import {
  type Access,
  type AgentAction,
  type Answer,
  type Caller,
  matchesTool,
  type Origin,
  type OwnTool,
  personOf,
  type Question,
  type ToolCall,
  type Turn,
  type Verdict,
} from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { type Action, CONTENT_METHODS, hostAccess } from "./action.ts";
import { respondentsOf } from "./approvals/audience.ts";
import type { ConsoleResponse, OpenRequest } from "./approvals/open-request.ts";
import { PendingInquiries } from "./approvals/pending-inquiries.ts";
import { questionRequest } from "./approvals/question.ts";
import { callerOf, withCaller } from "./caller.ts";
import type { RelayEvents, RelayOptions } from "./options.ts";
import { Authorizer } from "./policy/authorizer.ts";
import { Grants } from "./policy/grants.ts";
import { HostApprovals } from "./policy/host-approvals.ts";
import { ASK_USER, compilePolicy, type Permissions, type Policy, policyFor } from "./policy/policy.ts";
import { DENIED, type Ruling, verdictOf, whenSettled } from "./policy/ruling.ts";
import { EVERYONE_ON_THE_HOST, isOperator, roleOf } from "./policy/trust.ts";
import { type Listing, unmatchedRules } from "./policy/unmatched-rules.ts";
import { AuditTrail, summarise } from "./store/audit-trail.ts";
import type { Decision } from "./store/grant-store.ts";
import { askUserTool } from "./tools/ask-user.ts";
import { sendFileTool } from "./tools/send-file.ts";

/** Decides every action of an agent, and carries its approvals and questions to the right person. */
export class Relay<T extends Turn = Turn> extends EventEmitter<RelayEvents> {
  /** `ask_user` and `send_file`, for the proxy to offer. */
  readonly ownTools: readonly OwnTool[];
  readonly #options: RelayOptions<T>;
  readonly #now: () => number;
  readonly #inquiries: PendingInquiries;
  readonly #authorizer: Authorizer<T>;
  readonly #hosts: HostApprovals<T>;
  readonly #trail: AuditTrail;
  #policy: Policy;
  #warnings: readonly string[] = [];

  /** Throws, naming the key and the fix, if a rule or an operator is mistaken. */
  constructor(options: RelayOptions<T>) {
    super();
    const { channels, store, directories, now = Date.now } = options;
    const report = (problem: string): void => void this.emit("problem", problem);
    this.#options = options;
    this.#now = now;
    this.#policy = compilePolicy(options.permissions);
    this.#inquiries = new PendingInquiries(channels, now);
    this.#trail = new AuditTrail(store, report);
    this.#authorizer = new Authorizer<T>({
      inquiries: this.#inquiries,
      grants: new Grants(store, now, report),
      policy: (turn) => policyFor(this.#policy, turn),
      placeOf: (turn) => options.placeOf?.(turn) ?? EVERYONE_ON_THE_HOST,
      directories: (turn) => directories?.(turn),
      recordDurably: (turn, action, ruling) => {
        this.#record(turn, action, ruling);
        return this.#trail.sync();
      },
      report,
    });
    this.#hosts = new HostApprovals(this.#authorizer, (turn, access, ruling) =>
      this.#passOn(turn, access, this.#record(turn, access, ruling)),
    );
    const sendFile =
      directories &&
      sendFileTool<T>({
        directories,
        turnOf: (conversation) => this.#turnOf(conversation),
        carriesFiles: (turn, signal) => this.#inquiries.supports(turn.origin.server, "files", signal),
        decide: async (turn, call, signal, settled) =>
          this.#record(
            turn,
            call,
            settled ??
              this.#authorizer.takePreApproval(turn, call) ??
              (await this.#authorizer.authorize(turn, call, signal)),
          ),
      });
    this.ownTools = [askUserTool((...args) => this.ask(...args)), ...(sendFile ? [sendFile] : [])];
  }

  /** Takes effect at once, for open requests too. If it throws, the old permissions stay in force. */
  configure(permissions: Permissions): void {
    this.#policy = compilePolicy(permissions);
  }

  /** Reports as a `problem` each rule that matches none of its server's tools, once. Call it when they change. */
  checkRules(listings: readonly Listing[]): void {
    const earlier = this.#warnings;
    this.#warnings = unmatchedRules(this.#policy, listings);
    for (const warning of this.#warnings) if (!earlier.includes(warning)) this.emit("problem", warning);
  }

  isOperator(person: Origin): boolean {
    return isOperator(this.#policy, person);
  }

  /** What `server` may be told of the turn's sender. */
  callerOf(turn: Turn, server: string): Caller {
    return callerOf(turn, this.#policy, server);
  }

  /** Decides a call that has reached the proxy. The verdict is synchronous if a rule settles it. */
  decide(conversation: string, call: ToolCall, signal: AbortSignal): Verdict | Promise<Verdict> {
    const turn = this.#turnOf(conversation);
    if (!turn) return this.#outsideTurn(conversation, call);
    const blocked = this.#blockCall(turn, call);
    // It is decided and recorded once it knows what it would do.
    if (!blocked && call.server === undefined && this.#policy.preparedTools.includes(call.tool))
      return { allowed: true, signal: turn.signal };
    const ruling =
      blocked ?? this.#authorizer.takePreApproval(turn, call) ?? this.#authorizeCall(turn, call, signal);
    return whenSettled(ruling, (settled) => this.#verdict(turn, call, settled));
  }

  /** Decides a call of one of the `preparedTools`, whose arguments now show what it would do. */
  async decidePrepared(conversation: string, call: ToolCall, signal: AbortSignal): Promise<Verdict> {
    const turn = this.#turnOf(conversation);
    if (!turn) return this.#outsideTurn(conversation, call);
    const ruling = this.#blockCall(turn, call) ?? (await this.#authorizer.authorize(turn, call, signal));
    return verdictOf(this.#record(turn, call, ruling), turn);
  }

  /**
   * Decides a use of a server's resources or prompts. They are shut if the whole server is. Otherwise an
   * operator reads them freely, and anyone else's read is decided like a call of the tool `server__METHOD`.
   */
  admit(conversation: string, access: Access, signal?: AbortSignal): Verdict | Promise<Verdict> {
    const { server, method, target } = access;
    const turn = this.#turnOf(conversation);
    if (!turn) return verdictOf(DENIED["no turn"]);
    // A tool named `*` matches only those rules and route patterns that cover the whole server.
    const shut = this.#blockCall(turn, { name: "*", server, tool: "*", arguments: {} });
    if (!CONTENT_METHODS.includes(method)) return verdictOf(shut ?? { allowed: true, by: "route" }, turn);
    const call = { name: `${server}__${method}`, server, tool: method, arguments: { target } };
    const hostHasRoles = turn.role !== undefined || this.#options.placeOf !== undefined;
    const free = !hostHasRoles || roleOf(this.#policy, turn) === "operator";
    const ruling: Ruling | Promise<Ruling> =
      shut ??
      this.#authorizer.denial(turn, call) ??
      (free ? { allowed: true, by: "route" } : this.#authorizer.authorize(turn, call, signal ?? turn.signal));
    return whenSettled(ruling, (settled) => verdictOf(this.#record(turn, call, settled), turn));
  }

  /** Decides what an agent asks permission to do. If that is to call a proxied tool, the proxy will not ask again. */
  async permit(conversation: string, action: AgentAction, signal: AbortSignal): Promise<boolean> {
    const turn = this.#turnOf(conversation);
    if (!turn) return this.#outsideTurn(conversation, action).allowed;
    const { proxied } = action;
    const tool = proxied && this.#options.resolveTool?.(proxied.name);
    const call = tool && { name: proxied.name, ...tool, arguments: proxied.arguments ?? {} };

    if (call && proxied.namedBy === "field") {
      // With no arguments there is nothing to show a person yet, so the proxy decides.
      if (!proxied.arguments) return true;
      const ruling = this.#blockCall(turn, call) ?? (await this.#authorizeCall(turn, call, signal));
      // What a rule or a grant allows is decided again, and recorded, when it reaches the proxy.
      if (!ruling.allowed) this.#passOn(turn, call, this.#record(turn, call, ruling));
      else if (ruling.byPerson) this.#authorizer.preApprove(turn, call, ruling);
      return ruling.allowed;
    }

    // A title proves nothing: behind it may be a shell command, so it is judged as the agent's own action.
    const ruling =
      (await this.#authorizer.denialWithin(turn, action)) ??
      (await this.#authorizer.authorize(turn, action, signal));
    this.#passOn(turn, action, this.#record(turn, action, ruling));
    const argumentsShown = !action.command && action.diffs.length === 0;
    // The record so far does not name the tool, so the call gets its own when it reaches the proxy.
    if (call && ruling.allowed && ruling.byPerson && argumentsShown)
      this.#authorizer.preApprove(turn, call, { allowed: true, by: ruling.by });
    return ruling.allowed;
  }

  /** Decides whether the conversation's sandbox may connect to a host. It is asked about once in a turn. */
  async permitHost(conversation: string, host: string, port: number, signal: AbortSignal): Promise<boolean> {
    const [turn, access] = [this.#turnOf(conversation), hostAccess(host, port)];
    return turn ? this.#hosts.allows(turn, access, signal) : this.#outsideTurn(conversation, access).allowed;
  }

  /** Records an action that an agent has already carried out without asking. */
  noteUnasked(conversation: string, action: AgentAction): void {
    const turn = this.#options.turnOf(conversation);
    const requester = turn ? personOf(turn.origin) : "";
    this.#write(
      { message: turn?.message ?? 0, conversation, requester, allowed: true, by: "unasked" },
      action,
    );
  }

  /** Puts a question to the chat that the conversation's running turn came from. */
  async ask(conversation: string, question: Question, signal: AbortSignal): Promise<Answer> {
    const turn = this.#turnOf(conversation);
    if (!turn || this.#policy.yolo) return { kind: "nobody" };
    const request = questionRequest(
      question,
      this.#policy.secrets,
      turn,
      () => respondentsOf(this.#policy, turn),
      (message) => this.#options.onLateAnswer?.(message),
    );
    const result = await this.#inquiries.ask(request, turn, this.#policy.timeout, signal);
    if (result.state === "answered") return result.value;
    return { kind: result.state === "nobody" ? "nobody" : "dismissed" };
  }

  /** The approvals and questions that wait in any chat, oldest first. */
  openRequests(): OpenRequest[] {
    return this.#inquiries.list();
  }

  /** Answers one as an operator at the console. Throws if it has ended, or needs someone else. */
  answerRequest(key: string, response: ConsoleResponse): void {
    this.#inquiries.answerAtConsole(key, response);
  }

  /** Whether the turn's route or a deny rule keeps it from one of the host's own tools. */
  blocks(turn: T, tool: string): boolean {
    return this.#blockCall(turn, { name: tool, tool, arguments: {} }) !== undefined;
  }

  /** Cancels the open requests and writes the last decisions. Call it before the store closes. */
  async close(): Promise<void> {
    this.#inquiries.close();
    // The calls that were just cancelled record that before this turn of the event loop ends.
    await new Promise(setImmediate);
    await this.#trail.close();
  }

  /** Stores the decisions that are still in memory. */
  flush(): Promise<void> {
    return this.#trail.sync();
  }

  #turnOf(conversation: string): T | undefined {
    const turn = this.#options.turnOf(conversation);
    return turn?.signal.aborted ? undefined : turn;
  }

  /** Applies the route's tools and the deny rules. Hiding a tool is not enough: the next sender's route may differ. */
  #blockCall(turn: Turn, call: ToolCall): Ruling | undefined {
    const routed = turn.route.tools?.some((pattern) => matchesTool(pattern, call)) ?? true;
    return routed || (call.server === undefined && call.tool === ASK_USER)
      ? this.#authorizer.denial(turn, call)
      : DENIED.route;
  }

  #authorizeCall(turn: T, call: ToolCall, signal: AbortSignal): Ruling | Promise<Ruling> {
    if (call.server === undefined && this.#policy.freeTools.includes(call.tool))
      return { allowed: true, by: "own tool" };
    if (!turn.redirected && this.#options.channels.chatPost(turn.origin, call)?.plain)
      return { allowed: true, by: "reply to the chat" };
    return this.#authorizer.authorize(turn, call, signal);
  }

  #verdict(turn: T, call: ToolCall, ruling: Ruling): Verdict | Promise<Verdict> {
    this.#record(turn, call, ruling);
    if (!ruling.allowed) return verdictOf(ruling);
    const post = this.#options.channels.chatPost(turn.origin, call);
    const onSuccess = post && (() => turn.noteSent(post.text));
    const verdict = { allowed: true, signal: turn.signal, onSuccess } as const;
    if (call.server === undefined) return verdict;
    return withCaller(verdict, turn, this.#policy, call.server, this.#options);
  }

  /** A refusal in ACP has no place for a reason, so that follows as a message, under the turn's own trust. */
  #passOn(turn: Turn, action: Action, ruling: Ruling): Ruling {
    if (ruling.remark === undefined) return ruling;
    this.#options.onLateAnswer?.({
      origin: turn.origin,
      content: `Denied: ${summarise(action, this.#policy.secrets).action}\nThe reason: ${ruling.remark}`,
      private: turn.private,
      automated: turn.cause === "automated",
      ...(turn.guest && { guest: true }),
    });
    return ruling;
  }

  #outsideTurn(conversation: string, action: Action): Verdict {
    this.#write({ message: 0, conversation, requester: "", allowed: false, by: "no turn" }, action);
    return verdictOf(DENIED["no turn"]);
  }

  #record({ message, conversation, origin }: Turn, action: Action, ruling: Ruling): Ruling {
    const { allowed, by, byPerson } = ruling;
    if (!byPerson) this.#write({ message, conversation, requester: personOf(origin), allowed, by }, action);
    return ruling;
  }

  #write(facts: Omit<Decision, "at" | "action" | "input">, action: Action): void {
    const { secrets } = this.#policy;
    const decision = { at: this.#now(), ...facts, by: secrets.hide(facts.by), ...summarise(action, secrets) };
    this.#trail.record(decision);
    this.emit("decision", decision);
  }
}
