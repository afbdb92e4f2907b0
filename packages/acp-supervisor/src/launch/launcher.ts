import { hasCode, messageOf, type Sandbox } from "@hooman/core";
import { AgentFailureError } from "../failure.ts";
import type { Preset, Setup } from "../presets/preset.ts";
import { isSessionId } from "../presets/transcripts.ts";
import { hostVariables } from "./entry.ts";
import { NpxPrograms } from "./npx.ts";
import { type Launch, type LaunchContext, planLaunch } from "./plan.ts";
import { type Restrictions, setupFor } from "./restrictions.ts";
import { enterSandbox } from "./sandboxed.ts";
import { writeSettings } from "./settings-files.ts";

export interface LauncherOptions extends LaunchContext {
  /** Where presets keep their settings files. */
  folder(): string;
  /** How long npx may take, in milliseconds. */
  readonly downloadLimit: number;
}

/** Works out how to start one entry, on the host or in a sandbox. What it throws is an `unavailable` failure. */
export class Launcher {
  readonly #options: LauncherOptions;
  readonly #npx = new NpxPrograms();

  constructor(options: LauncherOptions) {
    this.#options = options;
  }

  setup(preset: Preset | undefined, restrictions: Restrictions): Setup {
    try {
      return setupFor(this.#options, preset, restrictions, this.#options.folder);
    } catch (error) {
      throw this.#failure("cannot be set up", error);
    }
  }

  /** The same for restrictions that one process can serve, and empty for those that need no special one. */
  variant(preset: Preset | undefined, restrictions: Restrictions): string {
    const describe = ({ env, args }: Setup): string => JSON.stringify([env, args]);
    const variant = describe(this.setup(preset, restrictions));
    return !restrictions.sandbox && variant === describe(this.setup(preset, {})) ? "" : variant;
  }

  onHost(preset: Preset | undefined, restrictions: Restrictions): Launch {
    return planLaunch(this.#options, preset, this.#prepare(preset, restrictions));
  }

  async inSandbox(preset: Preset | undefined, restrictions: Restrictions, sandbox: Sandbox): Promise<Launch> {
    const setup = this.#prepare(preset, restrictions);
    const host = planLaunch(this.#options, preset, setup);
    try {
      const program = await this.#npx.resolve(host, host.env, this.#options.downloadLimit);
      return await enterSandbox(this.#options, host, program, setup, {
        sandbox,
        bare: restrictions.off === "all",
      });
    } catch (error) {
      throw this.#failure("cannot start in its sandbox", error);
    }
  }

  /** Copies one session's transcript from the host into the sandbox of `launch`. Returns false if the host has none. */
  async carryHistory(
    { preset, inside }: Launch,
    { sessionId, cwd }: { readonly sessionId: string; readonly cwd: string },
    sandbox: Sandbox,
  ): Promise<boolean> {
    if (!preset || !inside || !isSessionId(sessionId)) return false;
    const env = hostVariables(this.#options.entry, this.#options.env);
    if (preset.importHistory) return preset.importHistory({ command: inside, env, sessionId, cwd, sandbox });
    const files = (await preset.history?.(env, sessionId, cwd)) ?? [];
    if (files.length > 0) await sandbox.put(files);
    return files.length > 0;
  }

  /** Without its settings an agent may act unasked, so it does not start. */
  #prepare(preset: Preset | undefined, restrictions: Restrictions): Setup {
    const setup = this.setup(preset, restrictions);
    try {
      writeSettings(setup.files ?? []);
    } catch (error) {
      throw this.#failure("cannot be given its settings", error);
    }
    return setup;
  }

  #failure(what: string, error: unknown): AgentFailureError {
    // The system's errors name paths, which are for operators.
    const separator = error instanceof Error && "syscall" in error ? "\n" : " ";
    const cause = hasCode(error, "ENOSPC", "EDQUOT") ? ", because the disk is full" : "";
    const reason = `The agent "${this.#options.name}" ${what}${cause}.${separator}${messageOf(error)}`;
    return new AgentFailureError("unavailable", reason);
  }
}
