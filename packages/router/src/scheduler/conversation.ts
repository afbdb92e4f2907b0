import type { Context } from "../context.ts";
import { routeFor } from "../routes.ts";
import { isSuspect, type Message } from "../store/message.ts";
import type { TakeOptions, TurnEnd, Work } from "../store/store.ts";
import { ConversationSession } from "../turn/conversation-session.ts";
import type { Outcome } from "../turn/outcome.ts";
import { runTurn } from "../turn/run-turn.ts";
import type { RunningTurn } from "../turn/running-turn.ts";
import { endOf } from "../turn/turn-end.ts";
import type { Slot } from "./slot.ts";

/** An event can be 4 MiB, so a turn that collects messages is limited in size as well as in count. */
const MAX_COLLECTED = { messages: 50, characters: 1_000_000 };

/** The loop that owns a conversation for as long as it has a slot: take a message, run it, store the end. */
export async function serveConversation(context: Context, slot: Slot): Promise<void> {
  const { store, health } = context;
  const session = new ConversationSession(context);
  const take = (): Promise<Work | undefined> =>
    health.retry(() => store.take(slot.conversation, takeOptions(context, slot)));
  try {
    let work = await take();
    while (work || (session.isOpen && (await slot.idle()))) {
      if (!work) {
        work = await take();
        continue;
      }
      const turn = slot.begin(work);
      context.events.emit("began", turn, work.messages);
      const outcome = await runTurn(context, turn, session);
      slot.background.watch(turn, session.background);
      const end = endOf(context, turn, outcome);
      const { blocked } = outcome;
      if (end.pause) slot.pause(end.pause);
      const continues = !blocked && slot.mayContinue();
      work = await health.retry(() => store.endTurn(end, continues ? takeOptions(context, slot) : undefined));
      // After the lease is lost the store ignores this end, and the next holder reports the real one.
      if (!slot.lost) announce(context, turn, outcome, end);
      if (blocked) {
        await session.close();
        if (await slot.standBy(blocked)) work = await take();
      }
    }
  } finally {
    slot.leave("no session");
    if (!slot.lost) await slot.background.announceEnd();
    await session.close();
  }
}

function takeOptions({ clock, settings }: Context, slot: Slot): TakeOptions {
  slot.beforeTake();
  const collects = settings.routes.some(({ busy }) => busy === "collect");
  const joins = (taken: readonly Message[], next: Message): boolean =>
    taken.length < MAX_COLLECTED.messages &&
    sizeOf(taken) < MAX_COLLECTED.characters &&
    routeFor(settings.routes, next.event.origin).busy === "collect" &&
    taken.every((message) => belongTogether(message, next));
  return { now: clock.now(), joins: collects ? joins : undefined };
}

function sizeOf(messages: readonly Message[]): number {
  return messages.reduce((sum, { event }) => sum + JSON.stringify(event).length, 0);
}

/** A message suspected of crashing the agent runs alone, so that no other is blamed with it. */
function belongTogether(a: Message, b: Message): boolean {
  const sender = ({ event }: Message): string =>
    JSON.stringify([
      event.origin.user,
      event.origin.thread,
      event.private,
      event.guest,
      event.automated,
      event.return,
    ]);
  return (
    [a, b].every((each) => !isSuspect(each) && !each.event.command && !each.event.background) &&
    sender(a) === sender(b)
  );
}

function announce({ events }: Context, turn: RunningTurn, { hold, repeats }: Outcome, end: TurnEnd): void {
  if (hold && !repeats) events.emit("held", turn, hold, end.reason ?? "");
  events.emit("ended", end, {
    waited: Math.max(turn.startedAt - turn.first.receivedAt, 0),
    took: turn.elapsed,
  });
  if (!turn.takesReplies) return;
  const { origin } = turn;
  const lastReply = end.replies.findLast((reply) => reply.origin === origin);
  for (const { id, replyId } of turn.work.messages) {
    if (end.state !== "waiting" || turn.stopped.has(id))
      events.emit("progress", {
        replyId,
        origin,
        state: "done",
        failed: end.state !== "finished",
        lastReply,
      });
    else if (turn.shownWorking)
      events.emit("progress", { replyId, origin, automated: turn.first.event.automated, state: "queued" });
  }
}
