import type { Controller } from "../controller.ts";
import { type Pen, type Span, span, widthOf } from "./pen.ts";

type Key = [key: string, does: string];

const TYPED_SHOWN = 1000;
const PAGE_KEYS: Key[] = [
  ["esc", "back"],
  ["↑↓", "scroll"],
];
const YES_OR_NO: Key[] = [
  ["y", "yes"],
  ["n", "no"],
];

/** A note or the keys. What one row cannot hold goes on in the next, on up to a third of the screen. */
export function drawFooter(pen: Pen, height: number, controller: Controller): string[] {
  const { note, view, talk } = controller;
  const most = Math.ceil(height / 3);
  if (note) {
    const lines = pen.wrap(pen.styled(span(note.text))).slice(0, most);
    const rows = lines.map((line) => pen.row([span(line, ["bold", "yellow"])]));
    return note.confirmed ? [...rows, ...keyRows(pen, YES_OR_NO)] : rows;
  }
  const keys = keyRows(pen, keysOf(controller)).slice(0, most);
  if (view.is !== "talk" || !talk) return keys;
  const typed = `${talk.typed.slice(-TYPED_SHOWN).replaceAll("\n", "↵")}█`;
  return [pen.row([span(talk.prompt, "bold"), { text: typed, cut: "start" }]), ...keys];
}

/** A key stays on one row with what it does. */
function keyRows(pen: Pen, keys: readonly Key[]): string[] {
  const rows: Span[][] = [];
  for (const [key, does] of keys) {
    const hint = [span(key, "bold"), span(` ${does}`, "dim")];
    const row = rows.at(-1);
    if (row && widthOf([...row, ...hint]) + 2 <= pen.width) row.push(span("  "), ...hint);
    else rows.push(hint);
  }
  return rows.map((row) => pen.row(row));
}

function keysOf({ view, options }: Controller): Key[] {
  const talk: Key[] = options.source.chat ? [["t", "talk"]] : [];
  switch (view.is) {
    case "lanes":
      return [
        ["↑↓", "select"],
        ["enter", "follow"],
        ["s", "stop turn"],
        ...talk,
        ["l", "log"],
        ["q", options.stopping ? "stop daemon" : "quit"],
      ];
    case "follow":
      return [...PAGE_KEYS, ["s", "stop turn"], ...talk, ["l", "log"]];
    case "log":
      return [...PAGE_KEYS, ...talk];
    case "talk":
      return [...PAGE_KEYS, ["enter", "send"]];
  }
}
