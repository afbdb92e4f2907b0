import { setMaxListeners } from "node:events";
import type { Records } from "@hooman/core";
import * as z from "zod";
import { CAPABILITY } from "../../vocabulary.ts";
import { type Environment, redactor } from "../environment.ts";
import { agreeOnVersion, Connection, type Logger } from "./connection.ts";
import { deferredRecords, fileRecords, hostRecords } from "./state.ts";

const initializeSchema = z.object({
  protocolVersion: z.string(),
  capabilities: z.object({ experimental: z.record(z.string(), z.unknown()).default({}) }).prefault({}),
  clientInfo: z.object({ name: z.string() }).optional(),
});

/** The program that started this server, and what it can do. Nothing is known before the handshake. */
export class Host implements Logger {
  readonly connection: Connection;
  readonly redact: (text: string) => string;
  /** The host's own store if it offers one, else a private file. */
  readonly records: Records;
  /** Resolves when the handshake is over. */
  readonly ready: Promise<void>;
  readonly #env: Environment;
  #capabilities: string[] = [];
  #name = "";

  constructor(channel: string, env: Environment, secrets: readonly string[]) {
    this.#env = env;
    this.redact = redactor(env, secrets);
    this.connection = new Connection(this);
    // Every waiting event and every open request listens for the end.
    setMaxListeners(0, this.signal);
    this.ready = new Promise((resolve) => {
      this.connection.on("notifications/initialized", z.unknown(), () => resolve());
    });
    this.records = deferredRecords(async () => {
      await this.ready;
      return this.has(CAPABILITY.state)
        ? hostRecords(this.connection)
        : fileRecords(env, channel, this.signal);
    });
  }

  /** Aborts when the host has gone. */
  get signal(): AbortSignal {
    return this.connection.signal;
  }

  /** Answers `initialize` with what `initializeResult` returns, which may depend on the host. */
  onInitialize(initializeResult: () => object): void {
    this.connection.on("initialize", initializeSchema, ({ protocolVersion, capabilities, clientInfo }) => {
      this.#capabilities = Object.keys(capabilities.experimental);
      this.#name = clientInfo?.name ?? "";
      return { protocolVersion: agreeOnVersion(protocolVersion), ...initializeResult() };
    });
  }

  has(capability: string): boolean {
    return this.#capabilities.includes(capability);
  }

  get dialect(): "hooman" | "claude" {
    if (this.#knowsHooman) return "hooman";
    return this.has(CAPABILITY.claudeChannel) || /claude/i.test(this.#name) ? "claude" : "hooman";
  }

  /**
   * Whether the host takes events. Neither a base host nor Claude Code announces that it does, so the answer
   * is yes unless the host declares `hooman/tools-only` or the user sets `HOOMAN_LISTEN=0`.
   */
  get listens(): boolean {
    return !this.has(CAPABILITY.toolsOnly) && !["0", "false"].includes(this.#env.HOOMAN_LISTEN ?? "");
  }

  log(line: string): void {
    // After the host has disconnected, errors are only consequences of the shutdown.
    if (!this.signal.aborted) console.error(this.redact(line));
  }

  get #knowsHooman(): boolean {
    return this.#capabilities.some((capability) => capability.startsWith(CAPABILITY.channel));
  }
}
