const MAX_DEPTH = 200;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/**
 * `JSON.parse` that throws a `RangeError` past 200 levels, before it builds anything.
 * Deeper values would overflow the stack of whatever validates or serialises them next.
 */
export function parseJson(text: string): unknown {
  // Each level takes two brackets, so a short text cannot be both valid and too deep.
  if (text.length > 2 * MAX_DEPTH && isTooDeep(text)) {
    throw new RangeError(`JSON is nested more than ${MAX_DEPTH} levels deep`);
  }
  return JSON.parse(text);
}

/** Whether parsed JSON is an object, rather than a list, null or a scalar. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length && depth <= MAX_DEPTH; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) depth++;
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
  }
  return depth > MAX_DEPTH;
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
