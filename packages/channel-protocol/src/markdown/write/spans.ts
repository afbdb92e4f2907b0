import type { Span } from "../document.ts";

/** How a format writes styles and links into text. */
export interface Marks {
  readonly bold?: string;
  readonly italic?: string;
  readonly strike?: string;
  /** Writes one span's text, as code if it is that. */
  text(span: Span): string;
  /** `label` is written already. `bare` says that it is the address itself. */
  link(label: string, url: string, bare: boolean): string;
}

const NESTING = ["link", "bold", "strike", "italic"] as const;

/** Writes spans with one pair of marks around each run of a style. */
export function writeSpans(spans: readonly Span[], marks: Marks, level = 0): string {
  const style = NESTING[level];
  if (!style) return spans.map(marks.text).join("");
  let written = "";
  for (let start = 0, end = 1; start < spans.length; start = end++) {
    const value = spans[start]?.[style];
    while (end < spans.length && spans[end]?.[style] === value) end++;
    const run = spans.slice(start, end);
    const inner = writeSpans(run, marks, level + 1);
    if (style !== "link") written += value ? enclose(inner, marks[style] ?? "") : inner;
    else written += typeof value === "string" ? marks.link(inner, value, isBare(run, value)) : inner;
  }
  return written;
}

/** A link for a format that has none: its label, and its address in brackets. */
export function spellOutLink(label: string, url: string, bare: boolean): string {
  return bare ? label : `${label} (${url})`;
}

/** A style ends with its line, and its marks must touch the text. */
export function enclose(text: string, mark: string): string {
  return text.replace(/\S(?:.*\S)?/g, (line) => mark + line + mark);
}

function isBare(label: readonly Span[], url: string): boolean {
  const text = label.map((span) => span.text).join("");
  return text === url || `mailto:${text}` === url;
}
