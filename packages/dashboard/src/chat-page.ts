import type { Pen, Style } from "./draw/pen.ts";

const MOST_PARAGRAPHS = 2000;
const PREVIEW_LENGTH = 4000;
/** Long lines are split, since a paragraph is wrapped whole however little of it is on the screen. */
const PARAGRAPH = /.{1,4000}/gsu;
const PLAIN_PROMPT = "> ";

/** What the person at the chat does. */
export interface ChatHandlers {
  onLine(line: string): void;
  /** Ctrl-C. */
  onInterrupt(): void;
  /** Ctrl-D. */
  onEnd(): void;
}

/** Where a chat shows itself. Give it printable text. */
export interface ChatScreen {
  readonly interactive: boolean;
  style(style: Style, text: string): string;
  print(text: string): void;
  /** Shows `text` and a status line below what was printed, in place of the last ones. */
  preview(text: string, status: string): void;
  /** A prompt other than `> ` means that an answer is awaited. */
  setPrompt(prompt: string): void;
  close(): void;
}

/** The chat's page. It goes on while another is shown, so that no reply or request is missed. */
export class ChatPage implements ChatScreen {
  readonly interactive = true;
  readonly handlers: ChatHandlers;
  prompt = PLAIN_PROMPT;
  typed = "";
  readonly #pen: Pen;
  readonly #changed: () => void;
  #printed: string[] = [];
  #preview: string[] = [];

  constructor(handlers: ChatHandlers, pen: Pen, changed: () => void) {
    this.handlers = handlers;
    this.#pen = pen;
    this.#changed = changed;
  }

  get paragraphs(): string[] {
    return [...this.#printed, ...(this.awaitsAnswer ? [] : this.#preview)];
  }

  get awaitsAnswer(): boolean {
    return this.prompt !== PLAIN_PROMPT;
  }

  style(style: Style, text: string): string {
    return text.replace(/.+/g, (line) => this.#pen.paint(style, line));
  }

  print(text: string): void {
    const added = text.split("\n").flatMap((line) => line.match(PARAGRAPH) ?? [""]);
    this.#printed = this.#printed.concat(added).slice(-MOST_PARAGRAPHS);
    this.#changed();
  }

  preview(text: string, status: string): void {
    const lines = text ? text.slice(-PREVIEW_LENGTH).split("\n") : [];
    this.#preview = status ? [...lines, this.style("dim", status.slice(0, PREVIEW_LENGTH))] : lines;
    this.#changed();
  }

  setPrompt(prompt: string): void {
    this.prompt = prompt;
    this.#changed();
  }

  close(): void {
    this.preview("", "");
  }

  /** Takes back the last character, with its accents and joined parts. */
  erase(): void {
    const last = new Intl.Segmenter().segment(this.typed).containing(this.typed.length - 1);
    this.typed = this.typed.slice(0, last?.index ?? 0);
  }

  submit(): void {
    const line = this.typed;
    this.typed = "";
    this.print(this.#pen.styled({ text: this.prompt + line, style: "bold" }));
    this.handlers.onLine(line);
  }
}
