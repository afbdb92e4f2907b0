import type { Card, Lane, Snapshot } from "@hooman/dashboard/model";

const MOST_CARDS = 50;

/** One node's snapshot, with the turns, slots and usage of the others. Each conversation has one card. */
export function combined(
  own: Snapshot,
  { answers, silent }: { answers: { value: Snapshot }[]; silent: string[] },
): Snapshot {
  const all = [own, ...answers.map(({ value }) => value)];
  const sum = (count: (snapshot: Snapshot) => number): number =>
    all.reduce((total, one) => total + count(one), 0);
  const seen = new Set<string>();
  /** A card wins over the same conversation's in any later call. */
  const cardsOf = (name: keyof Snapshot["lanes"], isMeant = (_: Card): boolean => true): Card[] =>
    all
      .flatMap(({ lanes }) => lanes[name].cards)
      .filter(isMeant)
      .sort((a, b) => (name === "inProgress" ? a.since - b.since : b.since - a.since))
      .filter(({ conversation }) => !seen.has(conversation) && seen.add(conversation));
  const lane = (name: keyof Snapshot["lanes"], held: Card[], more: Card[] = []): Lane => ({
    cards: [...held, ...more].slice(0, MOST_CARDS),
    omitted: sum(({ lanes }) => lanes[name].omitted) + Math.max(0, held.length - MOST_CARDS),
  });

  const busy = [
    ...cardsOf("inProgress", ({ activity }) => activity === "person"),
    ...cardsOf("inProgress", ({ activity }) => activity !== "waiting" && activity !== "paused"),
  ];
  const [idle, waiting, disposed] = [cardsOf("idle"), cardsOf("inProgress"), cardsOf("disposed")];
  const partial =
    all.some(({ lanes }) => lanes.inProgress.partial) || busy.length + waiting.length > MOST_CARDS;
  // Only the exchange that still runs has `tools`.
  const followed = all.find((one) => one.followed?.exchanges.at(-1)?.tools)?.followed ?? own.followed;
  return {
    ...own,
    status: {
      ...own.status,
      slots: { used: sum(({ status }) => status.slots.used), max: sum(({ status }) => status.slots.max) },
      silentNodes: silent.length > 0 ? silent : undefined,
    },
    usage: {
      turns: sum(({ usage }) => usage.turns),
      inputTokens: sum(({ usage }) => usage.inputTokens),
      outputTokens: sum(({ usage }) => usage.outputTokens),
      usd: sum(({ usage }) => usage.usd),
    },
    lanes: {
      inProgress: { ...lane("inProgress", busy, waiting), partial },
      idle: lane("idle", idle),
      disposed: lane("disposed", disposed),
    },
    followed,
  };
}
