import type { Card, Snapshot } from "../model/snapshot.ts";
import { detailOf, doing, figures, nameOf } from "./card.ts";
import { type Pen, type Span, type Style, span } from "./pen.ts";

const LEVELS: Readonly<Record<string, Style>> = {
  debug: "gray",
  info: "green",
  warn: "yellow",
  error: "red",
};

/** A text that is read from its end. */
export interface Page {
  readonly title: readonly Span[];
  /** Printable and styled, but not yet wrapped. */
  readonly paragraphs: readonly string[];
}

export function followPage(pen: Pen, conversation: string, snapshot: Snapshot, card: Card | undefined): Page {
  const { followed, now } = snapshot;
  const exchanges = followed?.conversation === conversation ? followed.exchanges : [];
  const said = exchanges.flatMap(({ user = "event", content, tools = [], answer = "" }) => [
    span(`${user}> ${content}`, "bold"),
    ...tools.map((title) => span(`$ ${title}`, "cyan")),
    ...(answer ? [span(answer)] : []),
    span(""),
  ]);
  if (card?.detail && card.message === undefined) said.push(detailOf(card));
  if (said.length === 0 && card?.preview) said.push(span(`> ${card.preview.text}`, "dim"));
  return {
    title: [
      span(`${nameOf(conversation)}  `, "bold"),
      ...(card ? [...doing(card, now), span(figures(card) && `  ${figures(card)}`, "dim")] : []),
    ],
    paragraphs: said.flatMap(({ text, style }) =>
      text.split(/\r?\n/).map((line) => pen.styled(span(line, style))),
    ),
  };
}

export function logPage(pen: Pen, { log }: Snapshot): Page {
  return {
    title: [span("Log", "bold"), span(log?.file ? ` ${log.file}` : "", "dim")],
    paragraphs: (log?.lines ?? []).map(({ time, level, text }) =>
      [
        span(new Date(time).toTimeString().slice(0, 8), "gray"),
        span(level.padEnd(5), LEVELS[level]),
        span(text),
      ]
        .map((part) => pen.styled(part))
        .join(" "),
    ),
  };
}

/** Draws the page `back` rows from its end, or as far back as it goes. Only what is needed is wrapped. */
export function drawPage(
  pen: Pen,
  height: number,
  page: Page,
  back: number,
): { rows: string[]; back: number } {
  const room = Math.max(0, height - 1);
  const rows: string[] = [];
  let next = page.paragraphs.length;
  while (next > 0 && rows.length < room + back) rows.unshift(...pen.wrap(page.paragraphs[--next] ?? ""));
  const end = Math.max(Math.min(room, rows.length), rows.length - back);
  const start = Math.max(0, end - room);
  const hidden = [(next > 0 || start > 0) && "↑", end < rows.length && "↓"].filter(Boolean).join("");
  return {
    rows: [pen.rule(page.title, hidden && `${hidden} more`), ...rows.slice(start, end)],
    back: rows.length - end,
  };
}
