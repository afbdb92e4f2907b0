import { backticksAround } from "@hooman/core";

export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatUsd(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

export function formatDuration(ms: number): string {
  return ms < 120_000
    ? pluralize(Math.round(ms / 1000), "second")
    : pluralize(Math.round(ms / 60_000), "minute");
}

const MAX_LINE_LENGTH = 1000;
/** The folders of an absolute path, but not those of a URL. */
const FOLDERS = /(?<![\w:/.~-])(?:\/[^\s/"'`]+)+(?=\/)/g;

/** What a chat may see of an agent's error: its first line as a sentence, without secrets or this machine's folders. */
export function forChat(reason: string, mask: (text: string) => string): string {
  const [line = ""] = reason.trimStart().split("\n", 1);
  // Mask before the final cut: the mask would not recognize a secret that was cut in half.
  const text = mask(line.slice(0, 10 * MAX_LINE_LENGTH))
    .slice(0, MAX_LINE_LENGTH)
    .replace(FOLDERS, "…")
    .trim();
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** In a fence longer than any run of backticks in the text, which therefore cannot close it. */
export function fenced(text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}\n${text}\n${fence}`;
}

export function asCode(text: string): string {
  const fence = backticksAround(text, 1);
  return text.includes("`") ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}
