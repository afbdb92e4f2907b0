import { appendFileSync, renameSync, statSync } from "node:fs";
import { styleText } from "node:util";
import { printable } from "@hooman/control/printable";
import { describeFields, type LogEntry } from "@hooman/daemon";

const FLUSH_MS = 20;
const LARGEST_FILE = 10 * 1024 * 1024;
/** What a reader of standard output may leave unread. */
const MOST_UNREAD = 4 * 1024 * 1024;
const COLOURS = { debug: "gray", info: "green", warn: "yellow", error: "red" } as const;

/** Writes the daemon's log: readable on a terminal, and as JSON Lines elsewhere. */
export class LogWriter {
  /** Where the log goes. Without one, it goes to standard output. */
  file: string | undefined;
  readonly #entries: LogEntry[] = [];
  #dropped = 0;

  constructor(file: string | undefined) {
    this.file = file;
    if (file !== undefined) checkWritable(file);
    neverWaitFor(process.stdout);
    process.on("exit", () => this.#flush());
    // A log that nobody reads any more, or that has filled its disk, must not stop the messages.
    process.stdout.on("error", () => {});
  }

  write(entry: LogEntry): void {
    if (this.#entries.push(entry) === 1) setTimeout(() => this.#flush(), FLUSH_MS).unref();
  }

  /** A line of the command's own, which holds no secret. */
  note(level: LogEntry["level"], message: string): void {
    this.write({ level, time: Date.now(), message, fields: {} });
  }

  #flush(): void {
    const entries = this.#entries.splice(0);
    if (entries.length === 0) return;
    if (this.file) append(this.file, entries.map(jsonLine).join(""));
    else this.#print(entries);
  }

  /** A reader that has stalled costs lines of the log, rather than all our memory. */
  #print(entries: readonly LogEntry[]): void {
    const { stdout } = process;
    if (stdout.writableLength > MOST_UNREAD) {
      this.#dropped += entries.length;
      return;
    }
    stdout.write(entries.map(stdout.isTTY ? readableLine : jsonLine).join(""));
    if (this.#dropped > 0)
      this.note("warn", `${this.#dropped} lines were left out, because the log was not being read.`);
    this.#dropped = 0;
  }
}

function jsonLine({ level, time, message, fields }: LogEntry): string {
  return `${JSON.stringify({ level, time, ...fields, msg: message })}\n`;
}

function readableLine(entry: LogEntry): string {
  const { subject, details } = describeFields(entry);
  const parts = [
    styleText("gray", new Date(entry.time).toTimeString().slice(0, 8)),
    styleText(COLOURS[entry.level], entry.level.padEnd(5)),
    subject && styleText("cyan", printable(subject)),
    printable(entry.message).replaceAll("\n", "\n    "),
    details && styleText("gray", printable(details).replaceAll("\n", " ")),
  ];
  return `${parts.filter(Boolean).join(" ")}\n`;
}

/** Node waits for each write to a terminal, so Ctrl-S or a stalled SSH link would stop every conversation. */
function neverWaitFor(output: NodeJS.WriteStream & { _handle?: { setBlocking(on: boolean): void } }): void {
  if (output.isTTY) output._handle?.setBlocking(false);
}

/** A full disk passes, since that may mend while the daemon runs. */
function checkWritable(file: string): void {
  try {
    appendFileSync(file, "", { mode: 0o600 });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== "ENOSPC")
      throw new Error(`Cannot write the log to ${file} (${code}). Name another with --log-file.`, { cause });
  }
}

function append(file: string, text: string): void {
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_FILE)
      renameSync(file, `${file}.old`);
    appendFileSync(file, text, { mode: 0o600 });
  } catch {
    // The log is where this would be reported. A full disk also shows in the status.
  }
}
