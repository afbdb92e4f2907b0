// Where `*`, `_` and `~` are markup. They must stand at the edges of words, and not as they do in code.
import type { Span } from "../document.ts";

export type Emphasis = keyof Pick<Span, "bold" | "italic" | "strike">;

/** `__` is absent, because it far more often belongs to a name. An escaped pair only loses its backslashes. */
export const EMPHASES: ReadonlyMap<string, readonly Emphasis[]> = new Map([
  ["*", ["italic"]],
  ["_", ["italic"]],
  ["**", ["bold"]],
  ["***", ["bold", "italic"]],
  ["~~", ["strike"]],
  ["\\*", []],
  ["\\_", []],
  ["\\*\\*", []],
]);

/** Scripts that put no spaces between words, or attach particles to them. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}]/u;
const UNSPACED_BEFORE = new RegExp(`${UNSPACED.source}$`, "u");
const UNSPACED_AFTER = new RegExp(`^${UNSPACED.source}`, "u");

/** `before` and `after` are the two UTF-16 units on each side of the mark. */
export function canOpen(mark: string, before: string, after: string): boolean {
  // An argument, as in `f(*args)`, or a product, as in `2 *3* 4`.
  if (/\w\(/.test(before) || (isSingle(mark) && /^\d \d/.test(before + after))) return false;
  if (isSingle(mark))
    return /(?:^|[\s\p{Ps}\p{Pi}"'*_~—–，。：、])$/u.test(before) && /^[^\s.,;:?/\\|=+_)\]}-]/.test(after);
  if (/^(?:$|[\s,)]|[/.]\*)/.test(after) || (/[/\\]$/.test(before) && /^[./]/.test(after))) return false;
  return !/[\p{L}\p{N})\]\\]$/u.test(before) || UNSPACED_BEFORE.test(before) || UNSPACED_AFTER.test(after);
}

export function canClose(mark: string, before: string, after: string): boolean {
  if (/(?:^|[\s/\\([{])$/.test(before)) return false;
  if (isSingle(mark)) return !/[_=,-]$/.test(before) && !/^(?:\.?[\p{L}\p{N}]|[/\\(=])/u.test(after);
  return (
    !/^[\p{L}\p{N}]/u.test(after) ||
    /[:：]$/.test(before) ||
    UNSPACED_AFTER.test(after) ||
    UNSPACED_BEFORE.test(before)
  );
}

/** Single marks need more evidence: `*p = q*` is not prose. */
export function canEnclose(mark: string, text: string): boolean {
  return !isSingle(mark) || (/[\p{L}\p{N}]/u.test(text) && !/[\n={}]/.test(text));
}

function isSingle(mark: string): boolean {
  return mark.replace("\\", "").length === 1;
}
