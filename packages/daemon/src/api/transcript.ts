import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import { HoomanError, personOf } from "@hooman/core";
import { findFile } from "@hooman/files";
import { Secrets } from "@hooman/relay";
import type { MessageHistory } from "@hooman/router";
import * as z from "zod";
import { outgoingOf } from "../wiring/settings.ts";
import { hereOrElsewhere, SLOW_MS } from "./nodes.ts";
import { type Context, limit, operation, type StoreContext, storeOperation } from "./operation.ts";

const MAX_TEXT_LENGTH = 100_000;
const MAX_DECISIONS = 200;
const CHUNK_BYTES = 1024 * 1024;

export const transcript = {
  /** A page of a conversation's messages with all that came of them, newest first and `before` an id. */
  "conversations.transcript": storeOperation(
    z.object({ conversation: z.string(), before: z.int().optional(), limit: limit.max(50).default(20) }),
    async (query, context) => {
      const page = await context.store.listMessages(query);
      const messages = await Promise.all(page.map(({ id }) => context.store.showMessage(id)));
      return Promise.all(messages.flatMap((message) => (message ? [entryOf(message, context)] : [])));
    },
  ),

  /** A part of a file that came with a message or its replies, in Base64. The next part starts at `next`. */
  "files.read": operation(
    z.object({ message: z.int(), path: z.string(), offset: z.int().nonnegative().default(0) }),
    ({ message, path, offset }, context) => {
      // Each node has the file at the same place in its own home.
      const { home } = context.config().paths;
      const file = resolve(home, path);
      return hereOrElsewhere(
        context,
        ["files.read", { message, path: relative(home, file), offset }, SLOW_MS],
        () => readPart(message, file, offset, context),
      );
    },
  ),
};

async function readPart(
  id: number,
  path: string,
  offset: number,
  { store, parts, config }: Context,
): Promise<{ data: string; next: number | undefined }> {
  const message = await store.showMessage(id);
  const belongs =
    message && [...sentWith(message), ...message.replies.flatMap((r) => r.attachments ?? [])].includes(path);
  if (belongs) await parts.cluster?.fetchFile(path);
  const file =
    belongs &&
    (await findFile(path, [
      outgoingOf(config().paths),
      parts.workspaces.attachmentsOf(message.conversation),
    ]));
  if (!file) throw new HoomanError("not_found", "That file is no longer kept.");
  const handle = await open(file.path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { dev, ino } = await handle.stat();
    if (`${dev}:${ino}` !== file.identity) throw new HoomanError("not_found", "That file was replaced.");
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, offset);
    const next = offset + bytesRead < file.size ? offset + bytesRead : undefined;
    return { data: buffer.toString("base64", 0, bytesRead), next };
  } finally {
    await handle.close();
  }
}

async function entryOf(message: MessageHistory, { store, config }: StoreContext) {
  const { id, event, state, reason, receivedAt, startedAt, endedAt, usage, steps, replies } = message;
  const secrets = new Secrets(config().secrets);
  const shown = (text: string): string =>
    text.length > MAX_TEXT_LENGTH ? secrets.excerpt(text, MAX_TEXT_LENGTH) : secrets.hide(text);
  const named = (path: string) => ({ path, name: basename(path) });
  return {
    ...{ id, state, receivedAt, startedAt, endedAt, usage },
    reason: reason && shown(reason),
    sender: personOf(event.origin),
    content: shown(event.content),
    files: sentWith(message).map(named),
    steps: steps.map((step) => ({ ...step, detail: shown(step.detail) })),
    decisions: await store.listDecisions({ message: id, limit: MAX_DECISIONS }),
    replies: replies.map(({ id, kind, state, text, attachments = [] }) => ({
      ...{ id, kind, state },
      text: shown(text),
      files: attachments.map(named),
    })),
  };
}

/** Any other attachment is only a path that a channel has named, and is never read. */
function sentWith({ event }: MessageHistory): string[] {
  return (event.attachments ?? []).filter(({ copied }) => copied).map(({ path }) => path);
}
