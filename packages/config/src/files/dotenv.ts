import type { Environment } from "../home.ts";

/** One `NAME=value` of a `.env` file, and where it stands in the text. */
export interface Assignment {
  readonly name: string;
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

export interface DotenvOptions {
  /** What `$NAME` stands for. `own` has the lines above it. */
  lookUp?(name: string, own: Environment): string | undefined;
  /** Told where the file is not read as a shell would read it. No message quotes a value. */
  warn?(line: number, message: string): void;
}

const NAME = /[ \t\u00a0]*(?:export[ \t]+)?([\w.-]+)[ \t]*=([ \t]*)/y;
const REST_OF_LINE = /[^\n]*/y;
/** Quoted text, with any that joins it, as in `'it'\''s'`. Only a comment may follow. */
const QUOTED = /(?=["'])(?:'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\.|[^\s"'\\#])+(?=[ \t]*(?:#|\r?\n|$))|`[^`]*`/y;
const PART = /'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\(.)|([^"'\\]+)/g;
const SPECIAL = /\\\r?\n|\\(.)|\$\{(\w+)(?::-([^}]*))?\}|\$([A-Za-z_]\w*)/g;
const SINGLE_QUOTES = "If that is meant, put the value in single quotes.";

/**
 * Reads `.env` as a shell does: `#` starts a comment only after a space, and `$NAME` is filled in except in
 * single quotes. Where a shell would lose text or run a command, the text stays as it is, with a warning.
 * Node's `parseEnv` and dotenv both cut `dummy#plum` to `dummy`.
 */
export function parseDotenv(file: string, options: DotenvOptions = {}): Assignment[] {
  const text = file.replace(/\r(?!\n)/g, "\n");
  const { lookUp = (name, own) => own[name] } = options;
  const assignments: Assignment[] = [];
  const own: Record<string, string> = Object.create(null);
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };

  for (let line = 1; at < text.length; at++) {
    const start = at;
    const warn = (message: string): void => options.warn?.(line, message);
    const [, name, gap] = take(NAME) ?? [];
    const quoted = name && take(QUOTED)?.[0];
    const rest = take(REST_OF_LINE)?.[0].replace(/\r$/, "") ?? "";
    if (name) {
      const reader = new ValueReader(name, (variable) => lookUp(variable, own), warn);
      const value = quoted ? reader.quoted(quoted) : reader.bare(gap + rest);
      own[name] = value;
      assignments.push({ name, value, start, end: text[at - 1] === "\r" ? at - 1 : at });
    } else if (!/^\s*(#|$)/.test(rest)) warn("is ignored. Write NAME=value, or start a comment with #.");
    line += text.slice(start, at).split("\n").length;
  }
  return assignments;
}

export function valuesOf(assignments: readonly Assignment[]): Record<string, string> {
  return Object.fromEntries(assignments.map(({ name, value }) => [name, value]));
}

class ValueReader {
  readonly #name: string;
  readonly #lookUp: (name: string) => string | undefined;
  readonly #warn: (message: string) => void;

  constructor(name: string, lookUp: (name: string) => string | undefined, warn: (message: string) => void) {
    this.#name = name;
    this.#lookUp = lookUp;
    this.#warn = warn;
  }

  quoted(written: string): string {
    const text = written.replaceAll("\r\n", "\n");
    if (text.startsWith("`")) return this.#keep(text.slice(1, -1), "a command, which is not run");
    return text.replace(PART, (_, single, double, escaped, bare) => {
      return single ?? escaped ?? this.#expand(double ?? bare, '"$`\\n');
    });
  }

  bare(written: string): string {
    const text = written.replace(/\s#.*/s, "").trim();
    if (/^["'“”‘’]/.test(text)) {
      this.#warn(
        `${this.#name} starts with a quote that is curly or is not closed, so that is part of the value. Use a pair of straight quotes.`,
      );
      return text;
    }
    if (/["']|\\[^ #$]/.test(text))
      this.#keep(text, "quotes or backslashes, which stay though a shell would drop them");
    return this.#expand(text, " #$");
  }

  /** A backslash escapes only `escapable`. As in dotenv, `\n` in double quotes is a new line. */
  #expand(text: string, escapable: string): string {
    if (/(?<!\\)\$\(/.test(text)) this.#keep(text, "a command, which is not run");
    return text.replace(
      SPECIAL,
      (written, escaped?: string, braced?: string, fallback?: string, bare?: string) => {
        if (escaped) return escapable.includes(escaped) ? escaped.replace("n", "\n") : written;
        const variable = braced ?? bare;
        if (variable === undefined) return "";
        const found = this.#lookUp(variable);
        return (
          found ||
          (fallback ?? found ?? this.#keep(written, "a $ that names no variable, and stays as it is"))
        );
      },
    );
  }

  #keep(text: string, what: string): string {
    this.#warn(`${this.#name} holds ${what}. ${SINGLE_QUOTES}`);
    return text;
  }
}
