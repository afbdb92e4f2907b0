import type { Writable } from "node:stream";

/** The longest protocol message, in bytes. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

const NEWLINE = 0x0a;
const EDGE_BYTES = 256;

/** What is kept of a line that was too long: enough to find a message's id at either end. */
interface Oversize {
  bytes: number;
  head: string;
  tail: string;
}

export interface LineOptions {
  /** Gets each line that is not empty, without its `\n` or `\r\n`. */
  onLine(line: string): void;
  /** Called in place of `onLine` for a line over the limit, once it has ended. */
  onOversize?(skipped: Oversize): void;
  /** 32 MiB unless given. */
  maxLineBytes?: number;
}

export interface LineSplitter {
  push(chunk: Buffer): void;
  /** Hands over a last line that had no newline. */
  end(): void;
}

/**
 * Cuts a byte stream into UTF-8 lines, in linear time and holding no more than the limit.
 *
 * @example
 * socket.on("data", splitLines({ onLine: (line) => console.log(parseJson(line)) }).push);
 */
export function splitLines({ onLine, onOversize, maxLineBytes = MAX_LINE_BYTES }: LineOptions): LineSplitter {
  let parts: Buffer[] = [];
  let bytes = 0;
  let head: string | undefined;

  function emit(text: string): void {
    const line = text.endsWith("\r") ? text.slice(0, -1) : text;
    if (line) onLine(line);
  }

  function hold(part: Buffer): void {
    parts.push(part);
    bytes += part.length;
    if (bytes <= maxLineBytes) return;
    const held = Buffer.concat(parts);
    head ??= held.toString("utf8", 0, EDGE_BYTES);
    parts = [Buffer.from(held.subarray(-EDGE_BYTES))];
  }

  function end(): void {
    const held = Buffer.concat(parts);
    const skipped = head === undefined ? undefined : { bytes, head, tail: held.toString() };
    parts = [];
    bytes = 0;
    head = undefined;
    if (skipped) onOversize?.(skipped);
    else emit(held.toString());
  }

  function push(chunk: Buffer): void {
    const last = chunk.lastIndexOf(NEWLINE);
    let start = 0;
    while (start <= last && (bytes > 0 || last - start > maxLineBytes)) {
      const newline = chunk.indexOf(NEWLINE, start);
      hold(chunk.subarray(start, newline));
      end();
      start = newline + 1;
    }
    // None of the rest can be too long, and decoding them together is quicker than one by one.
    if (start < last) for (const line of chunk.toString("utf8", start, last).split("\n")) emit(line);
    if (last + 1 < chunk.length) hold(chunk.subarray(last + 1));
  }

  return { push, end };
}

export interface LineWriter {
  /** Queues a line, which must hold no newline. It is dropped if the stream has closed. */
  write(line: string): void;
  /** Writes what is queued now. Call it before ending the stream. */
  flush(): void;
}

/** Past this many characters, gathering more saves nothing and keeps the reader idle. */
const BATCH_LENGTH = 64 * 1024;

/** Writes the lines of one turn of the event loop with one system call. */
export function writeLines(stream: Writable): LineWriter {
  let batch = "";

  function flush(): void {
    if (batch !== "" && stream.writable) stream.write(batch);
    batch = "";
  }

  function write(line: string): void {
    if (batch === "") setImmediate(flush);
    batch += `${line}\n`;
    if (batch.length > BATCH_LENGTH) flush();
  }

  return { write, flush };
}
