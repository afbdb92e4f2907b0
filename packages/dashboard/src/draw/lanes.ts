import type { Lane, Snapshot } from "../model/snapshot.ts";
import { type CardHeight, drawCard } from "./card.ts";
import { type Pen, span } from "./pen.ts";

/** From this width on, the lanes stand side by side. */
const WIDE = 140;
const GUTTER = "   ";

interface Placed extends Lane {
  readonly title: string;
  readonly cardHeight: CardHeight;
}

interface Focus {
  readonly selected: string | undefined;
  readonly now: number;
}

export function drawLanes(pen: Pen, height: number, { lanes, now }: Snapshot, selected?: string): string[] {
  const wide = pen.width >= WIDE;
  const placed: Placed[] = [
    { ...lanes.inProgress, title: "In progress", cardHeight: wide ? 4 : 2 },
    { ...lanes.idle, title: "Idle", cardHeight: wide ? 4 : 2 },
    { ...lanes.disposed, title: "Disposed", cardHeight: wide ? 4 : 1 },
  ];
  return (wide ? sideBySide : stacked)(pen, height, placed, { selected, now });
}

function sideBySide(pen: Pen, height: number, lanes: readonly Placed[], focus: Focus): string[] {
  const room = pen.width - 2 * GUTTER.length;
  const lesser = Math.floor(room * 0.27);
  const columns = lanes.map((lane, index) => {
    const narrow = pen.narrowed(index === 0 ? room - 2 * lesser : lesser);
    return {
      rows: drawLane(narrow, lane, Math.floor(height / lane.cardHeight), focus),
      blank: narrow.row([]),
    };
  });
  return Array.from({ length: height }, (_, y) =>
    columns.map(({ rows, blank }) => rows[y] ?? blank).join(GUTTER),
  );
}

/** Each lane gets one card, the selected lane first. The rows that are left go to the lanes in their order. */
function stacked(pen: Pen, height: number, lanes: readonly Placed[], focus: Focus): string[] {
  const shown = new Map<Placed, number>();
  let left = height - lanes.length;
  const grant = (lane: Placed, wanted: number): void => {
    const has = shown.get(lane) ?? 0;
    const more = Math.max(
      0,
      Math.min(wanted - has, lane.cards.length - has, Math.floor(left / lane.cardHeight)),
    );
    shown.set(lane, has + more);
    left -= more * lane.cardHeight;
  };
  for (const lane of [...lanes.filter((one) => indexIn(one, focus) >= 0), ...lanes]) grant(lane, 1);
  for (const lane of lanes) grant(lane, lane.cards.length);
  return lanes.flatMap((lane) => drawLane(pen, lane, shown.get(lane) ?? 0, focus));
}

/** Only the cards on the page with the selected one are drawn. */
function drawLane(pen: Pen, lane: Placed, fitting: number, focus: Focus): string[] {
  const { title, cards, omitted, partial, cardHeight: height } = lane;
  const first = Math.max(0, indexIn(lane, focus) - fitting + 1);
  const visible = cards.slice(first, first + fitting);
  const below = cards.length + omitted - first - visible.length;
  const hidden = [first > 0 && `↑ ${first}`, below > 0 && `↓ ${below}`].filter(Boolean).join("  ");
  return [
    pen.rule(
      [span(title, "bold"), span(` ${cards.length + omitted}${partial ? "+" : ""}`)],
      hidden && `${hidden} more`,
    ),
    ...visible.flatMap((card) =>
      drawCard(pen, card, { height, selected: card.conversation === focus.selected, now: focus.now }),
    ),
  ];
}

function indexIn({ cards }: Lane, { selected }: Focus): number {
  return cards.findIndex(({ conversation }) => conversation === selected);
}
