import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { onExit } from "signal-exit";

/**
 * The alternate screen, no cursor, bracketed paste and no wrapping. A terminal may find a row wider than we do,
 * and wrapping it would displace all the others.
 */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l";
const PASTE_END = "\x1b[201~";
/** How long an Escape waits to turn out to be the start of another key. Node's default is half a second. */
const ESCAPE_MS = 30;

export interface Terminal {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

export interface InputHandlers {
  press(key: Key): void;
  paste(text: string): void;
}

/** The whole of a terminal, until it is closed or the process ends. */
export class FullScreen {
  readonly #terminal: Terminal;
  readonly #handlers: InputHandlers;
  readonly #cancelOnExit = onExit(() => this.close());
  #shown: readonly string[] = [];
  /** Set while a paste arrives. */
  #pasted: string | undefined;

  constructor(terminal: Terminal, handlers: InputHandlers) {
    this.#terminal = terminal;
    this.#handlers = handlers;
    const { input, output } = terminal;
    // The interface only carries the time-out. On `input` itself it would edit a line.
    emitKeypressEvents(input, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_MS }));
    input.setRawMode(true).on("keypress", this.#onKey).resume();
    output.on("resize", this.#onResize).write(ENTER);
  }

  /** Writes the rows that differ from those on the screen. Each must leave the last column free. */
  draw(rows: readonly string[]): void {
    const changes = rows
      .map((row, y) => (row === this.#shown[y] ? "" : `\x1b[${y + 1}H${row}\x1b[K`))
      .join("");
    this.#shown = rows;
    if (changes) this.#terminal.output.write(changes);
  }

  close(): void {
    const { input, output } = this.#terminal;
    this.#cancelOnExit();
    output.off("resize", this.#onResize).write(LEAVE);
    input.off("keypress", this.#onKey).setRawMode(false).pause();
  }

  readonly #onResize = (): void => {
    this.#shown = [];
  };

  readonly #onKey = (_text: unknown, key: Key): void => {
    if (this.#pasted === undefined) {
      if (key.name === "paste-start") this.#pasted = "";
      else this.#handlers.press(key);
      return;
    }
    this.#pasted += key.sequence;
    // The end is found in the text, since half an escape code in the paste would hide it from the key's name.
    if (!key.sequence?.endsWith("~") || !this.#pasted.endsWith(PASTE_END)) return;
    this.#handlers.paste(this.#pasted.slice(0, -PASTE_END.length));
    this.#pasted = undefined;
  };
}
