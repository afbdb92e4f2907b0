import { METHOD } from "../../vocabulary.ts";
import { progressSchema, replySchema } from "../../wire-to-server.ts";
import type { Host } from "../host/host.ts";
import { noteRecent, readRecent } from "../host/recent.ts";
import { KeyedMutex } from "../keyed-mutex.ts";
import { retry } from "../retry.ts";
import type { ChatWriter } from "./chat-writer.ts";
import { ProgressDisplay } from "./progress-display.ts";

const NEVER_CUT = 1000;

/** Posts the host's replies. Each posted part is recorded, so a repeated reply sends only the missing parts. */
export function takeReplies(host: Host, writer: ChatWriter): void {
  const attempts = new KeyedMutex();
  const display = new ProgressDisplay(host, writer);
  host.connection.on(METHOD.progress, progressSchema, (progress) => display.update(progress));

  host.connection.on(METHOD.reply, replySchema, ({ reply_id: replyId, kind, meta, ...message }) => {
    if (kind === "answer") display.finish(replyId);
    return attempts.run(replyId, async () => {
      const key = `reply/${replyId}`;
      // Retried here: if the error reached the host, its next attempt would post the part a second time.
      const note = (sent: number): Promise<void> =>
        retry(() => host.records.write(noteRecent(key, { sent })), host.signal);
      const steps = writer.steps(meta, message, { replyId, kind });
      const noted = sentOf(await readRecent(host.records, key), message.text);
      // Recording zero parts tells the next attempt that this one started, and may have posted something.
      if (noted === undefined && writer.chat.holds) await note(0);
      for (const [index, step] of steps.entries()) {
        if (index < (noted ?? 0)) continue;
        const out = index === noted && (await writer.chat.holds?.(meta, { replyId, kind, index }));
        if (!out) await step();
        await note(index + 1);
      }
    });
  });
}

/**
 * How many parts an earlier attempt posted. A bare number was noted by a version that cut long texts in other
 * places, so it counts only for a short text. A long one starts again, which may repeat words but loses none.
 */
function sentOf(note: unknown, text: string): number | undefined {
  if (typeof note === "number") return text.length <= NEVER_CUT ? note : undefined;
  return (note as { sent: number } | undefined)?.sent;
}
