/** What can change the filter's state: a code delimiter, a line break, or a tag or the start of one. */
const TOKEN = /(`{1,16}|~{1,16}|\n|<\/?[a-z]{0,8}>?)/i;
const THINKING_TAG = /^<(\/?)(think|thinking|thought)>$/i;
/** What stands between two tags that a sentence merely names, as in "between <think> and </think>". */
const MENTION = /^\s*(and|or|\.{3}|…)\s*$/;
/** What comes just before a closing tag that a sentence merely names. */
const BEFORE_MENTION = /[ \t"'“‘(]/;

/** For whoever passes the text on as it comes. */
interface ThinkingListener {
  onText(text: string): void;
  onThought(text: string): void;
}

interface Block {
  readonly opener: string;
  readonly name: string;
  readonly startsLine: boolean;
  /** Held back in the middle of a line, where the tag may turn out to be only named. */
  content: string;
}

/**
 * Takes `<think>` blocks out of text as it streams in. Some models write their reasoning that way instead of in
 * a field of its own. Tags in code, or that a sentence only names, stay. How the text is cut into chunks makes
 * no difference to the result.
 */
export class ThinkingFilter {
  readonly #listener: ThinkingListener | undefined;
  /** What is known so far to be no reasoning. */
  #text = "";
  /** The end of the last chunk, if the next one may complete a token that it starts. */
  #held = "";
  #block: Block | undefined;
  #hadBlock = false;
  /** The delimiter of the code that is open. */
  #code: { readonly delimiter: string; readonly fenced: boolean } | undefined;
  #lineIsBlank = true;
  #lastCharacter = "";

  constructor(listener?: ThinkingListener) {
    this.#listener = listener;
  }

  /** The text so far, without an ending that may yet become a tag. */
  get text(): string {
    return this.#block || this.#held.startsWith("<") ? this.#text : this.#text + this.#held;
  }

  get thinking(): boolean {
    return this.#block !== undefined;
  }

  push(chunk: string): void {
    // The pattern has a group, so the parts alternate between plain text and tokens.
    const parts = (this.#held + chunk).split(TOKEN);
    const last = parts.at(-1) === "" ? (parts.at(-2) ?? "") : "";
    this.#held = last === "\n" || last.endsWith(">") ? "" : last;
    if (this.#held) parts.length -= 2;
    for (const part of parts) if (part) this.#read(part);
  }

  /** Returns the whole text. A block that was never closed is reasoning only if it began a line. */
  end(): string {
    if (this.#held) this.#read(this.#held);
    const block = this.#block;
    if (block && !block.startsLine) this.#keep(block.opener + block.content);
    return this.#text;
  }

  #read(part: string): void {
    const [, slash, tag] = (!this.#code && THINKING_TAG.exec(part)) || [];
    const name = tag?.toLowerCase();
    const block = this.#block;
    if (block && slash && name === block.name) this.#close(block, part);
    else if (block?.startsLine) this.#listener?.onThought(part);
    else if (block) block.content += part;
    else if (name && !slash) this.#block = { opener: part, name, startsLine: this.#lineIsBlank, content: "" };
    else if (name === "think" && !this.#hadBlock && !BEFORE_MENTION.test(this.#lastCharacter)) {
      // Some chat templates put the opening tag into the prompt, so the reply has only the closing one.
      // What a listener has had cannot be taken back, so it gets the tag, for the next filter to act on.
      this.#listener?.onText(part);
      this.#text = "";
      this.#hadBlock = this.#lineIsBlank = true;
    } else this.#keep(part);
  }

  #close({ opener, startsLine, content }: Block, closer: string): void {
    this.#block = undefined;
    this.#hadBlock = true;
    if (!startsLine && MENTION.test(content)) this.#keep(opener + content + closer);
    else if (content) this.#listener?.onThought(content);
  }

  #keep(part: string): void {
    const code = this.#code;
    const isDelimiter = part[0] === "`" || part.startsWith("~~~");
    const isFence = isDelimiter && this.#lineIsBlank && part.length >= 3;
    if (
      code?.fenced ? isFence && part.startsWith(code.delimiter) : part === code?.delimiter || part === "\n"
    ) {
      this.#code = undefined;
    } else if (!code && (isFence || part[0] === "`")) this.#code = { delimiter: part, fenced: isFence };
    this.#lineIsBlank = part === "\n" || (this.#lineIsBlank && part.trim() === "");
    this.#lastCharacter = part.slice(-1);
    const shown = this.#hadBlock && this.#text === "" ? part.trimStart() : part;
    this.#text += shown;
    if (shown) this.#listener?.onText(shown);
  }
}
