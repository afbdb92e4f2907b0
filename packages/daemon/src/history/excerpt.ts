import { personOf } from "@hooman/core";
import type { Exchange, HistoryQuery } from "@hooman/router";
import { searchTerms } from "@hooman/toolbox/memory";

const LENGTH = 600;
const MOST_SCANNED = 50_000;

/** A found exchange, with long texts cut to the part that matches. */
export interface Excerpt {
  /** The message's id. */
  readonly id: number;
  readonly conversation: string;
  readonly receivedAt: number;
  /** `server:user`. */
  readonly from: string;
  readonly scheduled: boolean;
  readonly message: string;
  readonly answer?: string;
}

export function excerptOf(exchange: Exchange, terms: HistoryQuery["terms"]): Excerpt {
  const { message: id, conversation, receivedAt, event, answer } = exchange;
  return {
    id,
    conversation,
    receivedAt,
    from: personOf(event.origin),
    scheduled: event.return !== undefined,
    message: bestPart(event.content, terms),
    answer: answer && bestPart(answer, terms),
  };
}

/** Of windows that overlap by half, the first with the most of the terms. */
function bestPart(text: string, terms: HistoryQuery["terms"]): string {
  if (text.length <= LENGTH) return text;
  let best = { start: 0, score: 0 };
  for (let start = 0; start < Math.min(text.length, MOST_SCANNED); start += LENGTH / 2) {
    const words = searchTerms(text.slice(start, start + LENGTH));
    // The store matches by stems, which the start of a word comes close to.
    const score = terms.filter(({ term, prefix }) =>
      words.some((word) =>
        prefix ? word.startsWith(term.slice(0, Math.max(4, term.length - 3))) : word === term,
      ),
    ).length;
    if (score > best.score) best = { start, score };
  }
  const end = best.start + LENGTH;
  return `${best.start > 0 ? "…" : ""}${text.slice(best.start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}
