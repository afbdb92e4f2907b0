import { METHOD } from "../../vocabulary.ts";
import { progressSchema, replySchema } from "../../wire-to-server.ts";
import type { Host } from "../host/host.ts";
import { noteRecent, readRecent } from "../host/recent.ts";
import { KeyedMutex } from "../keyed-mutex.ts";
import { retry } from "../retry.ts";
import type { ChatWriter } from "./chat-writer.ts";
import { ProgressDisplay } from "./progress-display.ts";

/** Posts the host's replies. Each part is noted once it is out, so a repeat sends only what is missing. */
export function takeReplies(host: Host, writer: ChatWriter): void {
  const attempts = new KeyedMutex();
  const display = new ProgressDisplay(host, writer);
  host.connection.on(METHOD.progress, progressSchema, (progress) => display.update(progress));

  host.connection.on(METHOD.reply, replySchema, ({ reply_id: replyId, kind, meta, ...message }) => {
    if (kind === "answer") display.finish(replyId);
    return attempts.run(replyId, async () => {
      const key = `reply/${replyId}`;
      // Were a failure to note a part passed on, the host's next attempt would post it again.
      const note = (sent: number): Promise<void> =>
        retry(() => host.records.write(noteRecent(key, sent)), host.signal);
      const noted = (await readRecent(host.records, key)) as number | undefined;
      // The note that none is out yet tells the next attempt that this one began.
      if (noted === undefined && writer.chat.holds) await note(0);
      for (const [index, step] of writer.steps(meta, message, { replyId, kind }).entries()) {
        if (index < (noted ?? 0)) continue;
        const out = index === noted && (await writer.chat.holds?.(meta, { replyId, kind, index }));
        if (!out) await step();
        await note(index + 1);
      }
    });
  });
}
