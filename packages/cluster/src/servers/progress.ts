import type { Progress } from "@hooman/core";

/** The holder passes on two updates a second, so sending it every word of an answer would be waste. */
const EVERY_MS = 100;

/** Gives a function that passes on each turn's latest progress now and then, and its end at once. */
export function thinned(pass: (progress: Progress) => void): (progress: Progress) => void {
  const latest = new Map<string, Progress>();
  const flush = (replyId: string): void => {
    const progress = latest.get(replyId);
    latest.delete(replyId);
    if (progress) pass(progress);
  };
  return (progress) => {
    const { replyId, state } = progress;
    if (state !== "done" && !latest.has(replyId)) setTimeout(flush, EVERY_MS, replyId);
    latest.set(replyId, progress);
    if (state === "done") flush(replyId);
  };
}
