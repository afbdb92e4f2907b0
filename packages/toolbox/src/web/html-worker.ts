// This file is also the script of its thread. It imports none of our packages, so that it runs from source too.

import { parentPort, workerData } from "node:worker_threads";
import { runInWorker } from "../media/worker.ts";

const NOT_CONTENT =
  "script, style, noscript, template, svg, iframe, nav, select, [hidden], [role=navigation]";

/** The part of the DOM that the rules use. */
interface Element {
  readonly children: ArrayLike<Element>;
  readonly textContent: string;
  matches(selector: string): boolean;
  closest(selector: string): Element | null;
  getAttribute(name: string): string | null;
}

/** A page as Markdown, without its scripts and menus. Links are made absolute against `url`. */
export function toMarkdown(html: string, url: string, signal: AbortSignal): Promise<string> {
  return runInWorker({ script: import.meta.url, workerData: { html, url }, subject: "The page" }, signal);
}

async function convert(html: string, url: string): Promise<string> {
  const { default: Turndown } = await import("turndown");
  const converter = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  // A model reads the text as it stands, and would copy the backslash of `snake\_case`.
  converter.escape = (text) => text;
  const rule = (selector: string, write: (content: string, element: Element) => string): void =>
    void converter.addRule(selector, {
      filter: (element: Element) => element.matches(selector),
      replacement: write,
    });
  function link(text: string, target: string | null): string {
    const address = target && !target.startsWith("#") ? URL.parse(target, url) : null;
    return text && address && /^(https?|mailto):$/.test(address.protocol) ? `[${text}](${address})` : text;
  }
  rule("title", (title) => `\n\n# ${title}\n\n`);
  rule("a", (text, element) => link(oneLine(text), element.getAttribute("href")));
  rule("img", (_, image) => link(oneLine(image.getAttribute("alt") ?? ""), image.getAttribute("src")));
  rule("pre", (_, { textContent }) => `\n\n\`\`\`\`\n${textContent.trimEnd()}\n\`\`\`\`\n\n`);
  rule("sup", (text) => `^${text}`);
  rule("del, s", (text) => `~~${text}~~`);
  rule("thead, tbody, tfoot", (rows) => rows);
  const begun = new Set<Element | null>();
  rule("tr", (cells, row) => {
    const table = row.closest("table");
    const isFirst = !begun.has(table);
    begun.add(table);
    const columns = Array.from(row.children).reduce((sum, cell) => sum + spanOf(cell), 0);
    return `\n|${cells}${isFirst ? `\n|${" --- |".repeat(columns)}` : ""}\n`;
  });
  rule("th, td", (text, cell) => ` ${oneLine(text).replaceAll("|", "\\|")}${" |".repeat(spanOf(cell))}`);
  // The rule that is added last is tried first.
  rule(NOT_CONTENT, () => "");
  return converter.turndown(html);
}

function spanOf(cell: Element): number {
  return Math.min(Math.max(Number(cell.getAttribute("colspan")) || 1, 1), 100);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

if (typeof workerData?.html === "string") {
  // A rejection reaches `runInWorker` as the worker's error.
  void convert(workerData.html, workerData.url).then((text) => parentPort?.postMessage(text));
}
