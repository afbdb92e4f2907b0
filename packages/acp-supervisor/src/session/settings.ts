import type { Models, Modes, SessionRequest } from "@hooman/core";
import { AgentFailureError, AgentRpcError, needsLogin } from "../failure.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import {
  type AdvertisedSettings,
  choiceOf,
  LEGACY_REQUESTS,
  listsNothing,
  optionChoice,
  optionRequest,
  type Setting,
  type SettingRequest,
  shortId,
} from "./setting-choices.ts";

const MAX_LISTED = 40;

interface SessionRef {
  readonly id: string;
  readonly process: AgentProcess;
}

/** A session's mode, model and effort. */
export class Settings {
  /** The agent has left the mode that we set, so it must be set again before the next turn. */
  modeChanged = false;
  readonly #session: SessionRef;
  #advertised: AdvertisedSettings = {};
  /** The agent listed no settings on resume, which ACP allows, so values are sent unchecked. */
  #unlisted = false;
  #mode: string | undefined;
  #model: string | undefined;
  #usualMode: string | undefined;

  constructor(session: SessionRef) {
    this.#session = session;
  }

  get models(): Models | undefined {
    const choice = choiceOf(this.#advertised, "model");
    const current = this.#model ?? choice?.current;
    return current === undefined
      ? undefined
      : { current, available: choice?.values.map(({ value }) => value) ?? [] };
  }

  get modes(): Modes | undefined {
    const available = choiceOf(this.#advertised, "mode")?.values.map(({ value }) => value);
    return available && this.#usualMode !== undefined ? { usual: this.#usualMode, available } : undefined;
  }

  learn(advertised: AdvertisedSettings, resumed: boolean): void {
    this.#advertised = advertised;
    this.#unlisted = resumed && listsNothing(advertised);
  }

  noteMode(mode: string | undefined): void {
    this.modeChanged = this.#mode !== undefined && mode !== undefined && shortId(mode) !== this.#mode;
  }

  noteOptions(configOptions: unknown): void {
    if (!Array.isArray(configOptions)) return;
    this.#advertised = { ...this.#advertised, configOptions };
    this.noteMode(optionChoice(configOptions, "mode")?.current);
  }

  /** The model goes first, since it decides which efforts and modes there are. */
  async apply({ model, formerModel, mode, formerMode }: SessionRequest): Promise<void> {
    const { entry, preset } = this.#session.process.options.launch;
    if (!(await this.#tryModel(model))) {
      if (entry.model === undefined) await this.#tryModel(formerModel);
      else this.#model = await this.#set("model", entry.model);
    }
    if (entry.effort !== undefined) await this.#set("effort", entry.effort);
    this.#mode = entry.mode ?? preset?.askingMode ?? formerMode;
    const offered = choiceOf(this.#advertised, "mode")?.values.some(({ value }) => value === this.#mode);
    if (preset?.withoutAskingMode && entry.mode === undefined && !offered && !this.#unlisted)
      throw new AgentFailureError("unavailable", preset.withoutAskingMode);
    if (this.#mode !== undefined) await this.applyMode();
    this.#usualMode = this.#mode ?? choiceOf(this.#advertised, "mode")?.current;
    if (mode === undefined || !this.modes?.available.includes(mode)) return;
    this.#mode = mode;
    await this.applyMode();
  }

  async applyMode(): Promise<void> {
    if (this.#mode !== undefined) this.#mode = await this.#set("mode", this.#mode);
    this.modeChanged = false;
  }

  /** Returns false if the agent refuses. One conversation's choice must not make the agent unavailable to all. */
  async #tryModel(model: string | undefined): Promise<boolean> {
    if (model === undefined || !(this.#unlisted || this.models?.available.includes(model))) return false;
    try {
      this.#model = await this.#set("model", model);
      return true;
    } catch (error) {
      if (error instanceof AgentRpcError && !needsLogin(error)) return false;
      throw error;
    }
  }

  async #set(setting: Setting, wanted: string): Promise<string> {
    const choice = choiceOf(this.#advertised, setting);
    if (!choice && this.#unlisted) return this.#setUnlisted(setting, wanted);
    const values = choice?.values ?? [];
    const match =
      values.find(({ value }) => value === shortId(wanted)) ??
      values.find(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
    if (!choice || !match) {
      const listed = values.slice(0, MAX_LISTED).map(({ value }) => value);
      if (values.length > MAX_LISTED) listed.push(`and ${values.length - MAX_LISTED} more`);
      const fix = choice ? `It offers: ${listed.join(", ")}.` : `It offers no choice of ${setting}.`;
      const agent = this.#session.process.options.launch.name;
      throw new AgentFailureError(
        "unavailable",
        `The agent "${agent}" has no ${setting} "${wanted}". ${fix}`,
      );
    }
    await this.#send(choice.request(match.value));
    return match.value;
  }

  /** Tries `set_config_option`. Unless the answer lists options, the agent ignored it, and the older method is used. */
  async #setUnlisted(setting: Setting, wanted: string): Promise<string> {
    const done = await this.#send(optionRequest(setting, wanted)).catch((error) => {
      if (error instanceof AgentRpcError && setting !== "effort") return false;
      throw error;
    });
    if (!done && setting !== "effort") await this.#send(LEGACY_REQUESTS[setting](wanted));
    return wanted;
  }

  /** Whether the answer lists the options. */
  async #send([method, params]: SettingRequest): Promise<boolean> {
    const { id, process } = this.#session;
    const { configOptions } = await process.call<AdvertisedSettings>(
      method,
      { sessionId: id, ...params },
      process.options.limits.open,
    );
    if (configOptions) this.#advertised = { ...this.#advertised, configOptions };
    return Boolean(configOptions);
  }
}
