const OPENING = /<(think|thinking|thought)>|`+|~{3,}|\n/g;
/** How a sentence goes on after a tag that it only names, as in "between <think> and </think>". */
const MENTION = /^[ ,.…"'”’)]/;
const LONGEST_TAG = "</thinking>".length;

/**
 * Separates the `<think>` blocks that some models write into their text from the answer, as the text streams in.
 * A tag inside code is part of the answer, and so is one in the middle of it that is only named or never closed.
 */
export class ThinkTags {
  readonly #onText: (text: string) => void;
  readonly #onThought: (text: string) => void;
  #unread = "";
  /** The name of the open tag, and what has followed it. */
  #block: { readonly name: string; held: string } | undefined;
  /** The backticks or tildes that opened the current code, or "" outside code. */
  #delimiter = "";
  #hasAnswer = false;
  #followsBlock = false;

  constructor(onText: (text: string) => void, onThought: (text: string) => void) {
    this.#onText = onText;
    this.#onThought = onThought;
  }

  write(text: string): void {
    this.#unread += text;
    while (this.#block ? this.#readBlock(this.#block) : this.#readAnswer());
  }

  end(): void {
    const rest = this.#take(this.#unread.length);
    if (!this.#block) this.#answer(rest);
    else if (this.#hasAnswer) this.#answer(`<${this.#block.name}>${this.#block.held}${rest}`);
    else this.#onThought(rest);
    this.#block = undefined;
  }

  /** Returns whether a block has opened. */
  #readAnswer(): boolean {
    // The end may be the start of a tag, or of a longer delimiter.
    const undecided =
      /(?:<[a-z]{0,8}|`{1,10}|~{1,10})$/.exec(this.#unread.slice(-LONGEST_TAG))?.[0].length ?? 0;
    const decided = this.#unread.slice(0, this.#unread.length - undecided);
    for (const { 0: mark, 1: name, index } of decided.matchAll(OPENING)) {
      if (name && !this.#delimiter) {
        this.#answer(this.#take(index));
        this.#take(mark.length);
        this.#block = { name, held: "" };
        return true;
      }
      // Only a fence goes on past the end of its line.
      if (mark === "\n") this.#delimiter = this.#delimiter.length < 3 ? "" : this.#delimiter;
      else if (!name && !this.#delimiter) this.#delimiter = mark;
      else if (!name && this.#delimiter === mark) this.#delimiter = "";
    }
    this.#answer(this.#take(decided.length));
    return false;
  }

  /** Returns whether the block has closed. */
  #readBlock(block: { name: string; held: string }): boolean {
    const closing = `</${block.name}>`;
    const at = this.#unread.indexOf(closing);
    const text = this.#take(at === -1 ? Math.max(0, this.#unread.length - closing.length) : at);
    if (this.#hasAnswer) block.held += text;
    else this.#onThought(text);
    if (at === -1) return false;
    if (MENTION.test(block.held)) this.#answer(`<${block.name}>${block.held}${closing}`);
    else this.#onThought(block.held);
    this.#take(closing.length);
    this.#block = undefined;
    this.#followsBlock = true;
    return true;
  }

  #answer(text: string): void {
    const shown = this.#followsBlock && !this.#hasAnswer ? text.trimStart() : text;
    this.#hasAnswer ||= shown.trim() !== "";
    if (shown) this.#onText(shown);
  }

  #take(length: number): string {
    const taken = this.#unread.slice(0, length);
    this.#unread = this.#unread.slice(length);
    return taken;
  }
}
