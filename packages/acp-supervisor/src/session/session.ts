import type { ContentBlock, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AgentAction, Models, Modes, SessionRequest, TurnResult, TurnUpdate } from "@hooman/core";
import { AgentRpcError, isSessionNotFound, toFailure } from "../failure.ts";
import type { Equipment } from "../host.ts";
import { isForbidden } from "../launch/restrictions.ts";
import type { AgentProcess, HostedSession } from "../process/agent-process.ts";
import { textBlock } from "../prompt/text.ts";
import { readsOnlyWithin } from "../requests/sent-files.ts";
import type { Prompt, Session } from "../runtime.ts";
import type { BackgroundWork } from "../turn/background.ts";
import type { PromptTurn } from "../turn/prompt-turn.ts";
import { TurnRunner } from "../turn/turn-runner.ts";
import { AgentCommands } from "./commands.ts";
import { directoryOf } from "./params.ts";
import { Settings } from "./settings.ts";
import { UnaskedActions } from "./unasked.ts";

/** An agent that cannot close sessions is replaced once it holds this many that nobody uses. */
const MAX_PARKED = 16;
const ACTED_UNASKED = "The agent ran a command or changed a file without asking, so it was stopped.";

/**
 * - `parked`: closed, but the agent cannot close sessions, so it still holds this one with its tools.
 * - `lost`: it takes no more turns, and the agent may or may not still hold it.
 */
type State = "open" | "parked" | "lost" | "closed";

/** A session in one process, from its opening until that process lets go of it. */
export class AcpSession implements Session, HostedSession {
  id = "";
  readonly keepsHistory = true;
  readonly process: AgentProcess;
  readonly conversation: string;
  readonly cwd: string;
  readonly settings: Settings;
  readonly hostDirectory: string | undefined;
  onToolEnd?: () => void;
  readonly #commands = new AgentCommands();
  /** What its equipment was made for. */
  readonly #purpose: string;
  readonly #runner: TurnRunner;
  #equipment: Equipment | undefined;
  #unasked: UnaskedActions | undefined;
  /** The files that were sent to it, which a shared sandbox keeps outside the conversation's directory. */
  readonly #sent = new Set<string>();
  #state: State = "open";

  /** `preamble` holds the instructions if they must be sent inside a prompt, and is otherwise empty. */
  constructor(process: AgentProcess, request: SessionRequest, equipment: Equipment, preamble: string) {
    this.process = process;
    this.conversation = request.conversation;
    this.cwd = directoryOf(process.options.launch.entry, equipment);
    this.settings = new Settings(this);
    this.#purpose = purposeOf(request);
    this.#runner = new TurnRunner(this, request, preamble);
    this.#equipment = equipment;
    const isConfined = equipment.sandbox !== undefined || equipment.off === "all";
    this.hostDirectory = isConfined ? undefined : directoryOf(process.options.launch.entry, equipment);
  }

  get alive(): boolean {
    return this.#state === "open" && this.process.usable;
  }

  get parked(): boolean {
    return this.#state === "parked";
  }

  get models(): Models | undefined {
    return this.settings.models;
  }

  get modes(): Modes | undefined {
    return this.settings.modes;
  }

  get commands(): readonly string[] | undefined {
    return this.#commands.names;
  }

  awaitCommands(): Promise<readonly string[]> {
    return this.#commands.await();
  }

  get cost(): number | undefined {
    return this.#runner.cost;
  }

  get turn(): PromptTurn | undefined {
    return this.#runner.turn ?? this.background.turn;
  }

  get background(): BackgroundWork {
    return this.#runner.background;
  }

  get steerable(): boolean {
    return this.process.steering !== undefined;
  }

  update(update: SessionUpdate): void {
    if (update.sessionUpdate === "current_mode_update") this.settings.noteMode(update.currentModeId);
    else if (update.sessionUpdate === "config_option_update") this.settings.noteOptions(update.configOptions);
    else if (update.sessionUpdate === "available_commands_update")
      this.#commands.learn(update.availableCommands);
    else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update")
      if (update.status === "completed" || update.status === "failed") this.onToolEnd?.();
    this.#runner.update(update);
    const action = this.#unasked?.update(update);
    if (action && this.#equipment?.onUnasked?.(action) === "cancel") this.turn?.fail(ACTED_UNASKED);
  }

  /** The host hears even of an action that is switched off, so that it can keep a record. */
  async permit(asked: AgentAction, signal: AbortSignal): Promise<boolean> {
    const { host, launch } = this.process.options;
    const equipment = this.#equipment;
    if (!equipment) return false;
    const action = {
      ...asked,
      paths: asked.paths.map((path) => equipment.sandbox?.seenOutside?.(path) ?? path),
    };
    const { directory, results = directory } = equipment;
    const routine = action.routine || (await readsOnlyWithin(action, [directory, results, ...this.#sent]));
    const off = isForbidden(equipment, action, launch.preset, this.cwd);
    const told = { ...action, ...(routine && { routine }), ...(off && { off }) };
    return (await host.permit(this.conversation, told, signal)) && !off;
  }

  asked(call: ToolCallUpdate): void {
    this.#unasked?.asked(call);
  }

  async prompt(
    prompt: Prompt,
    report: (update: TurnUpdate) => void,
    signal: AbortSignal,
  ): Promise<TurnResult> {
    const { launch, onToolsUsed } = this.process.options;
    const { sandbox, proxy, onUnasked } = this.#equipment ?? {};
    let { attachments } = prompt;
    try {
      if (sandbox && attachments.length > 0) attachments = await sandbox.deliver(attachments);
    } catch (error) {
      return toFailure(error, launch.name, launch.preset);
    }
    for (const { path, copied } of attachments) if (copied) this.#sent.add(path);
    // It is made only now, because the history that `session/load` replays has finished calls too.
    this.#unasked = onUnasked && new UnaskedActions(launch.preset);
    const result = await this.#runner.run({ ...prompt, attachments }, report, signal);
    if (result.state === "finished" && !launch.preset && proxy?.used !== undefined) onToolsUsed(proxy.used);
    return result;
  }

  async steer({ text }: Prompt): Promise<boolean> {
    const { launch, limits } = this.process.options;
    return (await this.#runner.steering?.send(textBlock(text, "", launch.preset), limits.cancel)) ?? false;
  }

  drain(): ContentBlock[] {
    return this.#runner.steering?.drain() ?? [];
  }

  markLost(): void {
    this.#state = "lost";
  }

  async close(): Promise<void> {
    if (this.#state === "closed" || this.#state === "parked") return;
    const { process } = this;
    const closes = process.capabilities.sessionCapabilities?.close;
    const { alive } = this;
    this.#state = "closed";
    this.background.close();
    if (!closes && alive && !process.spent) return this.#park();
    this.#release();
    if (closes && process.phase !== "ended") {
      try {
        await process.call("session/close", { sessionId: this.id }, process.options.limits.close);
        this.forget();
      } catch (error) {
        if (isSessionNotFound(error)) this.forget();
        else if (error instanceof AgentRpcError)
          process.retire(`could not close a session (${error.message})`);
      }
    }
    if (process.spent) await process.stop();
    else if (!closes) process.drain();
  }

  /** Enters the session in its process's table, where it gets updates and cannot be opened elsewhere. */
  register(id: string): void {
    this.id = id;
    this.process.sessions.set(id, this);
    const early = this.process.earlyCommands.get(id);
    if (early) this.update(early);
  }

  /** Removes the session from its process's table, once the agent is known not to hold it. */
  forget(): void {
    this.abandon();
    if (this.process.sessions.get(this.id) === this) this.process.sessions.delete(this.id);
  }

  /** Revokes the session's tools. It stays in the table, because the agent may hold it until the process ends. */
  abandon(): void {
    this.#state = "closed";
    this.background.close();
    this.#release();
  }

  /** Takes a parked session back into use, if it was equipped for the same purpose. */
  unpark(request: SessionRequest): boolean {
    if (this.#state !== "parked" || !this.process.usable || purposeOf(request) !== this.#purpose)
      return false;
    this.#state = "open";
    return true;
  }

  #park(): void {
    const { process } = this;
    const parked = (): number => [...process.sessions.values()].filter((held) => held.parked).length;
    this.#state = "parked";
    if (parked() >= MAX_PARKED) process.drain();
    setTimeout(() => {
      if (parked() === process.sessions.size) process.drain();
    }, process.options.limits.idle).unref();
  }

  #release(): void {
    this.#equipment?.release();
    this.#equipment = undefined;
  }
}

function purposeOf({ conversation, tools, placement, revision }: SessionRequest): string {
  return JSON.stringify({ conversation, tools, placement, revision });
}
