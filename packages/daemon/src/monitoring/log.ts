import type { Config } from "@hooman/config";
import { Redactor } from "@hooman/core";
import type { LogLine, Snapshot } from "@hooman/dashboard/model";

type Level = "debug" | "info" | "warn" | "error";
type Fields = Readonly<Record<string, string | number | undefined>>;

export interface LogEntry {
  readonly level: Level;
  readonly time: number;
  readonly message: string;
  /** What it is about, such as its `conversation`, `server` or `agent`, and any figures. */
  readonly fields: Fields;
}

interface LogOptions {
  readonly config: Pick<Config, "secrets">;
  readonly debug?: boolean;
  readonly logFile?: string;
}

const RECENT_LINES = 300;
const RECENT_LENGTH = 1000;

/** Masks the daemon's log entries and hands them on. It keeps the latest for the dashboard. */
export class Log {
  readonly isDebugging: boolean;
  readonly #file: string | undefined;
  readonly #redactor: Redactor;
  readonly #write: (entry: LogEntry) => void;
  readonly #recent: LogEntry[] = [];

  constructor({ config, debug = false, logFile }: LogOptions, write: (entry: LogEntry) => void) {
    this.isDebugging = debug;
    this.#file = logFile;
    this.#redactor = new Redactor(config.secrets);
    this.#write = write;
  }

  debug(message: string, fields?: Fields): void {
    if (this.isDebugging) this.#add("debug", message, fields);
  }

  info(message: string, fields?: Fields): void {
    this.#add("info", message, fields);
  }

  warn(message: string, fields?: Fields): void {
    this.#add("warn", message, fields);
  }

  error(message: string, fields?: Fields): void {
    this.#add("error", message, fields);
  }

  /** Earlier secrets stay masked, since a child that is still ending may print one. */
  hide(secrets: readonly string[]): void {
    this.#redactor.add(secrets);
  }

  masked(text: string): string {
    return this.#redactor.hide(text);
  }

  /** The latest lines, wherever they went: a service's log is in no file that the dashboard could read. */
  recent(): Snapshot["log"] {
    const lines = this.#recent.map((entry): LogLine => {
      const { subject, details } = describeFields(entry);
      return {
        time: entry.time,
        level: entry.level,
        text: [subject, entry.message, details].filter(Boolean).join(" "),
      };
    });
    return { file: this.#file, lines };
  }

  /** Empties the latest lines. */
  forgetRecent(): void {
    this.#recent.length = 0;
  }

  #add(level: Level, text: string, given: Fields = {}): void {
    const fields = { ...given };
    for (const key in fields) if (typeof fields[key] === "string") fields[key] = this.masked(fields[key]);
    const message = this.masked(text);
    const entry = { level, time: Date.now(), message, fields };
    // A slice would keep the whole of a huge line in memory.
    const kept =
      message.length > RECENT_LENGTH
        ? { ...entry, message: structuredClone(`${message.slice(0, RECENT_LENGTH)}…`) }
        : entry;
    if (this.#recent.push(kept) > RECENT_LINES) this.#recent.shift();
    this.#write(entry);
  }
}

/** An entry's fields for a person: what it is about, and the rest as `key=value`. */
export function describeFields({ fields }: LogEntry): { subject: string; details: string } {
  const { conversation, server, agent, ...rest } = fields;
  const pairs = Object.entries(rest).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${value}`,
  );
  return { subject: String(conversation ?? server ?? agent ?? ""), details: pairs.join(" ") };
}
