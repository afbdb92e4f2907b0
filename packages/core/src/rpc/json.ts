const MAX_DEPTH = 200;
/** A double keeps any 15 digits. */
const SURELY_EXACT = 15;
const NUMBER = /-?\d[\d.eE+-]*/y;
const VALID_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** A number that JavaScript would round. `JSON.stringify` writes it as it was read. */
export interface ExactNumber {
  readonly rawJSON: string;
}

/** Node 22 has these, but TypeScript's `es2024` does not declare them. */
const { rawJSON, isRawJSON } = JSON as unknown as {
  rawJSON(text: string): ExactNumber;
  isRawJSON(value: unknown): boolean;
};

/**
 * `JSON.parse` that throws a `RangeError` past 200 levels, before it builds anything.
 * Deeper values would overflow the stack of whatever validates or serialises them next.
 */
export function parseJson(text: string): unknown {
  // Each level takes two brackets, so a short text cannot be both valid and too deep.
  if (text.length > 2 * MAX_DEPTH) scan(text);
  return JSON.parse(text);
}

/**
 * {@link parseJson} for what is passed on, such as a tool's arguments and result. A number that JavaScript
 * would round, such as the id 1234567890123456789, becomes an {@link ExactNumber}.
 */
export function parseExactJson(text: string, maxDepth: number = MAX_DEPTH): unknown {
  let hasInexact = false;
  const noteInexact = (): void => {
    hasInexact = true;
  };
  scan(text, noteInexact, maxDepth);
  // A reviver is several times slower, so only the texts that need one get it.
  if (!hasInexact) return JSON.parse(text);
  return JSON.parse(text, (_key, value, { source = "" }: { source?: string } = {}) =>
    typeof value === "number" && !isExact(source) ? rawJSON(source) : value,
  );
}

/**
 * Turns each number that JavaScript would round into a string that starts with `prefix`, so that any parser
 * keeps its digits. `json` may also be some whole lines of a JSON text.
 *
 * @throws {RangeError} past 200 levels.
 */
export function quoteInexactNumbers(json: string, prefix = ""): string {
  let quoted = "";
  let copied = 0;
  scan(json, (number, at) => {
    quoted += `${json.slice(copied, at)}"${prefix}${number}"`;
    copied = at + number.length;
  });
  return quoted + json.slice(copied);
}

/** Puts the string `mark` in place of each list or object that lies more than `levels` deep in a JSON text. */
export function cutJson(json: string, levels: number, mark: string): string {
  let cut = "";
  let copied = 0;
  for (let at = 0, depth = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    else if ((code === OPEN_ARRAY || code === OPEN_OBJECT) && depth++ === levels) {
      cut += json.slice(copied, at) + JSON.stringify(mark);
      copied = json.length;
    } else if ((code === CLOSE_ARRAY || code === CLOSE_OBJECT) && --depth === levels) copied = at + 1;
  }
  return cut + json.slice(copied);
}

export function isExactNumber(value: unknown): value is ExactNumber {
  return isRawJSON(value);
}

/** Whether parsed JSON is an object, rather than a list, null or a scalar. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isRawJSON(value);
}

/** Walks what lies between the strings, to check the depth and to find the numbers that would be rounded. */
function scan(text: string, onInexact?: (number: string, at: number) => void, maxDepth = MAX_DEPTH): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > maxDepth) throw new RangeError(`JSON is nested more than ${maxDepth} levels deep`);
    } else if (onInexact && (code === MINUS || isDigit(code))) {
      let end = at + 1;
      while (isDigit(text.charCodeAt(end)) || text.charCodeAt(end) === POINT) end++;
      if (end - at > SURELY_EXACT || text[end] === "e" || text[end] === "E") {
        NUMBER.lastIndex = at;
        const [number = ""] = NUMBER.exec(text) ?? [];
        if (!isExact(number) && VALID_NUMBER.test(number)) onInexact(number, at);
        end = Math.max(end, at + number.length);
      }
      at = end - 1;
    }
  }
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

/** Whether parsing and writing a number gives the same one. An integer must also stay an integer. */
function isExact(number: string): boolean {
  const written = String(Number(number));
  if (written === number) return true;
  return significantDigits(written) === significantDigits(number) && !/^-?\d{2,}$/.test(number);
}

function significantDigits(number: string): string {
  return /[1-9](\d*[1-9])?/.exec(number.replace(/e.*|\./gi, ""))?.[0] ?? (/\d/.test(number) ? "0" : "");
}

/** Strings are most of a large message, and `indexOf` crosses them far faster than a loop. */
function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
