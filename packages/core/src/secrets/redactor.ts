import { parseExactJson } from "../rpc/json.ts";
import { hideLookalikes, REDACTED } from "./lookalikes.ts";

/** Masking a shorter value would blank out ordinary words, and so tell a reader what the value is. */
export const SHORTEST_SECRET = 6;

/** A key of several lines reaches a log one line at a time. Its short lines are only braces and labels. */
const SHORTEST_LINE = 32;

/**
 * Takes known secrets out of text, also where they are quoted inside a URL or JSON.
 *
 * @example
 * new Redactor(["s3cr3t/1"]).hide("GET /?key=s3cr3t%2F1"); // "GET /?key=[redacted]"
 */
export class Redactor {
  /** Longest first, in case one holds another. */
  #forms: readonly string[] = [];
  readonly #shortest: number;

  constructor(secrets: Iterable<string> = [], shortest = SHORTEST_SECRET) {
    this.#shortest = shortest;
    this.add(secrets);
  }

  /** Hides these too from now on. */
  add(secrets: Iterable<string>): void {
    const forms = [...secrets].filter(({ length }) => length >= this.#shortest).flatMap(formsOf);
    this.#forms = [...new Set([...this.#forms, ...forms])].sort((a, b) => b.length - a.length);
  }

  hide(text: string): string {
    return this.#forms.reduce((rest, form) => rest.replaceAll(form, REDACTED), text);
  }

  /** For a text that still grows or has been cut, and so may end on the first part of a secret. */
  hideUnfinished(text: string): string {
    return this.#forms.reduce((rest, form) => {
      const start = form.slice(0, SHORTEST_SECRET);
      let at = rest.indexOf(start, rest.length - form.length);
      while (at !== -1 && !form.startsWith(rest.slice(at))) at = rest.indexOf(start, at + 1);
      return at === -1 ? rest : rest.slice(0, at) + REDACTED;
    }, this.hide(text));
  }

  /** Masks each string inside `json`, so that a secret such as `12345678` cannot break its numbers. */
  hideInJson(json: string): string {
    if (!this.#forms.some((form) => json.includes(form) || json.includes(inJson(form)))) return json;
    return JSON.stringify(parseExactJson(json), (_, item) =>
      typeof item === "string" ? this.hide(item) : item,
    );
  }

  /**
   * About `length` characters from the start of `text`, without known secrets or what looks like one. It is
   * for records and screens. Show an approver `hide` instead, since a guess could conceal what they approve.
   */
  excerpt(text: string, length: number): string {
    if (text.length < SHORTEST_SECRET) return text;
    const end = this.safeCut(text, length);
    const shown = hideLookalikes(this.hide(text.slice(0, end))).toWellFormed();
    return end < text.length ? `${shown}… (${text.length} characters)` : shown;
  }

  /** Where to cut `text` for about `length` characters: behind any secret that the cut would divide. */
  safeCut(text: string, length: number): number {
    if (text.length <= length) return text.length;
    return this.#forms.reduce((end, form) => {
      const from = Math.max(0, length - form.length + 1);
      const found = text.slice(from, length + form.length - 1).lastIndexOf(form);
      return found === -1 ? end : Math.max(end, from + found + form.length);
    }, length);
  }
}

function formsOf(secret: string): string[] {
  const lines = secret.split("\n").map((line) => line.trim());
  const longLines = lines.filter(({ length }) => length >= SHORTEST_LINE);
  return [secret, encodeURIComponent(secret.toWellFormed()), inJson(secret), ...longLines];
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
