import { ThinkingFilter } from "@hooman/core";
import { isNarration } from "./narration.ts";

const SEPARATOR = "\n\n";
/** A shorter passage can be inside a later one by chance, as "No" is in "Now". */
const SHORTEST_REPEAT = 20;
const MAX_REPEAT_CHECKS = 20;
const ONLY_NO_REPLY = /^\W{0,6}NO\\?_REPLY\W{0,6}$/;

/**
 * Works out a turn's answer. Tool calls cut what the agent writes into passages, and the answer is all of them
 * but for reasoning, narration and repeats.
 */
export class Answer {
  /** How many characters the agent has written, reasoning included. */
  length = 0;
  #current = new ThinkingFilter();
  readonly #kept = new Set<string>();
  /** The kept passages, each followed by a separator. */
  #prefix = "";
  #lastNarration = "";

  /** The answer so far. It includes the passage that is being written, which may turn out to be narration. */
  get draft(): string {
    const { text } = this.#current;
    return text === "" ? this.#prefix.trimEnd() : this.#prefix + text;
  }

  get thinking(): boolean {
    return this.#current.thinking;
  }

  append(chunk: string): void {
    this.length += chunk.length;
    this.#current.push(chunk);
  }

  /** Call it when the agent calls a tool. */
  endPassage(): void {
    const passage = this.#takePassage();
    if (passage === "" || this.#kept.has(passage)) return;
    if (isNarration(passage)) this.#lastNarration = passage;
    else {
      this.#kept.add(passage);
      this.#prefix += passage + SEPARATOR;
    }
  }

  /** `last` is what the agent wrote after its last tool call. */
  end(): { readonly text: string; readonly last: string } {
    const last = this.#takePassage();
    // An agent that ends on this marker has decided that its notes along the way need not be posted.
    if (ONLY_NO_REPLY.test(last)) return { text: last, last };
    const repeated = (passage: string, index: number): boolean =>
      passage === last ||
      (index < MAX_REPEAT_CHECKS && passage.length >= SHORTEST_REPEAT && last.includes(passage));
    const passages = [...this.#kept].filter((passage, index) => !repeated(passage, index));
    if (last) passages.push(last);
    return { text: passages.join(SEPARATOR) || this.#lastNarration, last };
  }

  #takePassage(): string {
    const passage = this.#current.end().trim();
    this.#current = new ThinkingFilter();
    return passage;
  }
}
