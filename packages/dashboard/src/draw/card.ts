import { duration, roughly, spent } from "../format.ts";
import type { Activity, Card } from "../model/snapshot.ts";
import { type Pen, type Span, type Style, span, widthOf } from "./pen.ts";

const ACTIVITIES: Readonly<Record<Activity, [words: string, style: Style]>> = {
  waiting: ["waiting for a slot", "dim"],
  queued: ["queued", "yellow"],
  paused: ["paused", "yellow"],
  starting: ["starting", "blue"],
  thinking: ["thinking", "green"],
  tool: ["running a tool", "cyan"],
  person: ["awaiting a person", ["bold", "magenta"]],
  idle: ["idle", "dim"],
  disposed: ["disposed", "dim"],
};

/** The figures are left out if they would leave the name fewer columns than this. */
const NAME_ROOM = 24;

/** How many rows a card has. */
export type CardHeight = 1 | 2 | 4;

export interface CardLook {
  readonly height: CardHeight;
  readonly selected: boolean;
  readonly now: number;
}

export function drawCard(pen: Pen, card: Card, { height, selected, now }: CardLook): string[] {
  const edge = span(selected ? "▌ " : "  ", "cyan");
  const name: Span = {
    text: nameOf(card.conversation),
    style: selected ? ["bold", "cyan"] : "bold",
    cut: "middle",
  };
  if (height === 1)
    return [pen.row([edge, name, span(`  ${card.detail ?? ""}`, "dim")], [span(age(card, now), "dim")])];
  if (height === 2) {
    const state = doing(card, now);
    const beside = [span(figures(card) && `${figures(card)}  `, "dim"), ...state];
    const fits = Math.min(widthOf([edge, name]), NAME_ROOM) + widthOf(beside) < pen.width;
    return [
      pen.row([edge, name], fits ? beside : state),
      pen.row([edge, card.detail ? detailOf(card) : previewOf(card)]),
    ];
  }
  return [
    pen.row([edge, name], doing(card, now)),
    pen.row([edge, card.activity === "disposed" ? detailOf(card) : previewOf(card)]),
    card.detail && card.activity !== "disposed"
      ? pen.row([edge, detailOf(card)], [span(figures(card), "dim")])
      : pen.row([edge, span(figures(card), "dim")]),
    pen.row([]),
  ];
}

/** Nearly every key has the same channel in the middle, which would only take room. */
export function nameOf(conversation: string): string {
  return conversation.replace(/^([^:]*):hooman\/channel(?=:|$)/, "$1");
}

export function doing(card: Card, now: number): Span[] {
  return [span(...ACTIVITIES[card.activity]), span(` ${age(card, now)}`, "dim")];
}

export function figures({ queue, usage, context }: Card): string {
  const full = context?.size ? [`ctx ${Math.round((100 * context.used) / context.size)}%`] : [];
  return [...(queue > 0 ? [`${queue} queued`] : []), ...spent(usage), ...full].join(" · ");
}

export function detailOf({ activity, detail = "" }: Card): Span {
  if (activity === "tool") return span(`$ ${detail}`, "cyan");
  return span(detail, activity === "disposed" ? "dim" : "yellow");
}

function previewOf({ preview, message }: Card): Span {
  if (!preview) return span("");
  if (preview.by === "sender") return span(`> ${preview.text}`, "dim");
  return {
    text: preview.text.trim(),
    cut: message === undefined && preview.text[0] !== "…" ? undefined : "start",
  };
}

function age({ activity, since }: Card, now: number): string {
  return activity === "idle" || activity === "disposed" ? roughly(now - since) : duration(now - since);
}
