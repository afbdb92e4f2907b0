import type {
  AgentCapabilities,
  AnyMessage,
  ContentBlock,
  InitializeResponse,
  RequestPermissionRequest,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import { messageOf } from "@hooman/core";
import { type Child, spawnChild } from "@hooman/subprocess";
import { AgentFailureError, toFailure } from "../failure.ts";
import type { AgentHost } from "../host.ts";
import type { Launcher } from "../launch/launcher.ts";
import { explainExit, type Launch } from "../launch/plan.ts";
import type { Limits } from "../limits.ts";
import type { Preset } from "../presets/preset.ts";
import type { ActiveSession } from "../requests/context.ts";
import type { RequestServer } from "../requests/serve.ts";
import { DRAIN_METHOD, type SteeringStyle, steeringStyle } from "../turn/steering.ts";
import { Connection } from "./connection.ts";
import type { InstructionTracker } from "./instruction-tracker.ts";
import { StdoutReader } from "./stdout-reader.ts";

const PROTOCOL_VERSION = 1;
const STOP_GRACE_MS = 1000;

export interface ProcessOptions {
  readonly launch: Launch;
  readonly launcher: Launcher;
  /** It ends with its last session. */
  readonly transient: boolean;
  readonly host: AgentHost;
  readonly limits: Limits;
  readonly instructionTracker: InstructionTracker;
  /** The sessions whose history the model refuses. They count as gone. */
  readonly refusedSessions: Set<string>;
  readonly owner: string | undefined;
  onStderr(line: string): void;
  onProblem(problem: string): void;
  /** After each finished turn: whether its session has connected to the proxy. */
  onToolsUsed(used: boolean): void;
  /** `failure` is absent if we ended it ourselves. */
  onEnd(failure: AgentFailureError | undefined): void;
}

const MOST_EARLY = 16;

/** What a process needs of each session that lives in it. */
export interface HostedSession extends ActiveSession {
  readonly id: string;
  readonly alive: boolean;
  /** Closed by its caller, but still held by an agent that cannot close sessions. */
  readonly parked: boolean;
  update(update: SessionUpdate): void;
  /** The agent has asked for permission to make this call. */
  asked(call: ToolCallUpdate): void;
  /** Hands over the messages that wait to join its turn. */
  drain(): ContentBlock[];
  /** Called when the process ends. */
  abandon(): void;
}

/**
 * - `serving`: takes new sessions.
 * - `draining`: healthy, but takes no new sessions, and ends as soon as it has no work.
 * - `retired`: like `draining`, and its sessions must also move elsewhere for their next turn.
 */
type Phase = "serving" | "draining" | "retired" | "ended";

/** One run of an agent's command, from its handshake to its end. */
export class AgentProcess {
  readonly options: ProcessOptions;
  readonly connection: Connection;
  /** The commands of new sessions, which may arrive before the answer that gives a session its id is read. */
  readonly earlyCommands = new Map<string, SessionUpdate>();
  /** Every session that the agent holds in memory, as far as we know. */
  readonly sessions = new Map<string, HostedSession>();
  /** Rejects with an `unavailable` failure if the agent does not start. */
  readonly ready: Promise<InitializeResponse>;
  /** Resolves when it and every process that it started have exited. */
  readonly ended: Promise<void>;
  capabilities: AgentCapabilities = {};
  steering: SteeringStyle | undefined;
  phase: Phase = "serving";
  /** A process that has completed a turn resets the restart back-off. */
  completedTurn = false;
  /** It has answered `initialize`. */
  started = false;
  /** It ended by itself. */
  failed = false;
  #transient: boolean;
  readonly #translate: ReturnType<NonNullable<Preset["translator"]>> | undefined;
  readonly #child: Child;
  readonly #ending = Promise.withResolvers<void>();
  #requests: Promise<RequestServer> | undefined;
  #startupStderr = "";
  #work = 0;

  constructor(options: ProcessOptions) {
    this.options = options;
    this.#transient = options.transient;
    this.ended = this.#ending.promise;
    this.#translate = options.launch.preset?.translator?.();
    this.connection = new Connection({
      write: (line) => this.#child.write(line),
      onUpdate: ({ sessionId, update }) => {
        const session = this.sessions.get(sessionId);
        if (session) return session.update(update);
        if (update.sessionUpdate !== "available_commands_update") return;
        if (this.earlyCommands.size >= MOST_EARLY) this.earlyCommands.clear();
        this.earlyCommands.set(sessionId, update);
      },
      onSignal: (sessionId, message) => this.sessions.get(sessionId)?.background.signal(message),
      onRequest: (message) => this.#serve(message),
    });
    const stdout = new StdoutReader({
      onMessage: (message) => this.#receive(message),
      onStray: options.onStderr,
      onLost: (fault, line) => this.#dropMessage(fault, line),
    });
    this.#child = spawnChild(options.launch, {
      owner: options.owner,
      onLine: (line) => stdout.read(line),
      onStderr: (line) => {
        if (!this.started && line.trim())
          this.#startupStderr = `${this.#startupStderr} ${line.trim()}`.slice(-300);
        options.onStderr(line);
        const retry = options.launch.preset?.retryInLog?.(line);
        if (retry) this.sessions.get(retry.sessionId)?.turn?.retries.noteError(retry.error);
      },
      onOversize: ({ head, tail }) => this.#dropMessage("is larger than 32 MiB", head + tail),
    });
    void this.#child.exited.then((exit) => {
      const reason = explainExit(options.launch, exit, this.started ? undefined : this.#startupStderr);
      this.#end(new AgentFailureError(this.started ? "crashed" : "unavailable", reason));
    });
    this.ready = this.#initialize();
    // Whoever needs the process awaits `ready`; everyone else hears of a failure through `onEnd`.
    this.ready.catch(() => {});
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get usable(): boolean {
    return this.phase === "serving" || this.phase === "draining";
  }

  /** It is transient, and has nothing left to do. */
  get spent(): boolean {
    if (!this.#transient || this.#work > 0) return false;
    return ![...this.sessions.values()].some(({ alive, parked }) => alive || parked);
  }

  /** A spent process takes no new session even before it has ended, since its sandbox may have been closed. */
  get available(): boolean {
    return this.phase === "serving" && !this.spent;
  }

  /** It will serve one session, and end with that. */
  dedicate(): void {
    this.#transient = true;
  }

  /** Keeps a draining or retired process alive until the matching `endWork`. */
  beginWork(): void {
    this.#work++;
  }

  endWork(): void {
    if (--this.#work === 0 && !this.available) void this.stop();
  }

  /** A request that must be answered in time. A process that stays silent is retired. */
  async call<Result>(method: string, params: object, ms: number): Promise<Result> {
    const response = this.connection.request<Result>(method, params);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        response.then(resolve, reject);
        timer = setTimeout(() => {
          const fault = `did not answer ${method} within ${ms / 1000} s`;
          reject(new AgentFailureError("failed", `The agent "${this.options.launch.name}" ${fault}.`));
          if (this.started) this.retire(fault);
        }, ms);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  drain(): void {
    if (this.phase === "serving") this.phase = "draining";
    if (this.#work === 0) void this.stop();
  }

  retire(fault?: string): void {
    if (!this.usable) return;
    if (fault) this.options.onProblem(`The agent ${fault}, so its process is being replaced.`);
    this.phase = "retired";
    this.drain();
  }

  /** Ends the process within `limits.handover`, because it still holds a session that must open elsewhere. */
  async evict(): Promise<void> {
    this.retire();
    const timer = setTimeout(() => this.stop(), this.options.limits.handover);
    await this.ended;
    clearTimeout(timer);
  }

  /** Ends the process now. Turns that are still running come back as `gone`. */
  async stop(): Promise<void> {
    this.#end(undefined);
    await this.ended;
  }

  #end(failure: AgentFailureError | undefined): void {
    if (this.phase === "ended") return;
    this.phase = "ended";
    this.failed = failure !== undefined;
    const { name } = this.options.launch;
    this.connection.close(failure ?? new AgentFailureError("gone", `The agent "${name}" was restarted.`));
    // A server that failed to load has been reported where it was loaded, and has nothing to close.
    this.#requests?.then((server) => server.close()).catch(() => {});
    for (const session of this.sessions.values()) session.abandon();
    void this.#child.stop(STOP_GRACE_MS).then(this.#ending.resolve);
    this.options.onEnd(failure);
  }

  async #initialize(): Promise<InitializeResponse> {
    const { launch, limits, host } = this.options;
    const clientCapabilities = {
      session: { notices: {} },
      elicitation: { form: {} },
      _meta: { ...launch.preset?.clientMeta, "hooman/state": host.records !== undefined },
    };
    const clientInfo = { name: "hooman", version: "1" };
    try {
      const response = await this.call<InitializeResponse>(
        "initialize",
        { protocolVersion: PROTOCOL_VERSION, clientCapabilities, clientInfo },
        launch.downloads ? limits.download : limits.start,
      );
      if (response.protocolVersion !== PROTOCOL_VERSION) {
        const spoken = `speaks version ${response.protocolVersion} of ACP, and Hooman needs ${PROTOCOL_VERSION}`;
        throw new AgentFailureError("unavailable", `The agent "${launch.name}" ${spoken}.`);
      }
      this.capabilities = response.agentCapabilities ?? {};
      this.steering = steeringStyle(response, launch.preset);
      this.started = true;
      return response;
    } catch (error) {
      const failure = new AgentFailureError(
        "unavailable",
        toFailure(error, launch.name, launch.preset).reason,
      );
      this.#end(failure);
      throw failure;
    }
  }

  #receive(message: object): void {
    try {
      const plain = this.#translate ? this.#translate({ ...message }) : message;
      if (plain) this.connection.receive(plain);
    } catch (error) {
      this.#dropMessage(`is malformed (${messageOf(error)})`, "");
    }
  }

  #serve(message: AnyMessage): void {
    // Qwen Code gives up on this after two seconds, so it does not wait for the SDK to load.
    if ("method" in message && "id" in message && message.method === DRAIN_METHOD) {
      const { sessionId } = (message.params ?? {}) as { sessionId?: unknown };
      const items = this.sessions
        .get(String(sessionId))
        ?.drain()
        .map((block) => ({ content: [block] }));
      const result = { items: items ?? [], hasQueuedPrompt: false };
      this.connection.send({ jsonrpc: "2.0", id: message.id, result });
      return;
    }
    if ("method" in message && message.method === "session/request_permission") {
      const { sessionId, toolCall } = (message.params ?? {}) as Partial<RequestPermissionRequest>;
      if (toolCall) this.sessions.get(String(sessionId))?.asked(toolCall);
    }
    this.#requests ??= import("../requests/serve.ts").then(({ serveRequests }) =>
      serveRequests({
        ...this.options,
        sessions: this.sessions,
        send: (reply) => this.connection.send(reply),
      }),
    );
    this.#requests.then(
      (server) => server.receive(message),
      (error) => this.retire(`cannot be answered: ${error}`),
    );
  }

  /**
   * Fails the turn that a dropped message belongs to, since its answer would have a gap or its request would
   * never be answered. Losing any other update is harmless.
   */
  #dropMessage(fault: string, excerpt: string): void {
    const reason = `A message from the agent was dropped, because it ${fault}.`;
    this.options.onProblem(reason);
    if (/"sessionUpdate"\s*:\s*"(?!agent_message_chunk")\w+"/.test(excerpt)) return;
    const sessions = [...this.sessions.values()];
    const named = sessions.filter(({ id }) => excerpt.includes(id));
    // A piece of an answer that has lost its session's id may be anyone's.
    const affected = named.length === 0 && excerpt.includes('"agent_message_chunk"') ? sessions : named;
    for (const session of affected) session.turn?.fail(reason);
  }
}
