import type { Page } from "./draw/pages.ts";
import type { Card, Snapshot } from "./model/snapshot.ts";

export type View =
  { readonly is: "lanes" | "log" | "talk" } | { readonly is: "follow"; readonly conversation: string };

/** A page that is scrolled back is held as it was, so that it does not move under the reader. */
export interface Scroll {
  back: number;
  held?: Page;
}

/** The cards of each lane, from left to right. */
type Lanes = readonly (readonly Card[])[];

export function cardsOf(snapshot: Snapshot | undefined): Lanes {
  if (!snapshot) return [];
  const { inProgress, idle, disposed } = snapshot.lanes;
  return [inProgress.cards, idle.cards, disposed.cards];
}

/** The conversation `by` cards further on, through all the lanes. */
export function cardAfter(lanes: Lanes, from: Card | undefined, by: number): Card | undefined {
  const all = lanes.flat();
  return all[Math.min(Math.max((from ? all.indexOf(from) : 0) + by, 0), all.length - 1)];
}

/** The first card of the next or the previous lane that has one. */
export function laneAfter(lanes: Lanes, from: Card | undefined, by: 1 | -1): Card | undefined {
  const filled = lanes.filter((cards) => cards.length > 0);
  return filled.at((filled.findIndex((cards) => from && cards.includes(from)) + by) % filled.length)?.[0];
}
