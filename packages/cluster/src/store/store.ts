import type { Reply } from "@hooman/core";
import type { GrantStore } from "@hooman/relay";
import type { Inspection, NewMessage, Senders, Store } from "@hooman/router";
import { sharedReads } from "@hooman/store-sqlite/reads";
import type { Database, Locks } from "../database/database.ts";
import type { Transaction } from "../database/transaction.ts";
import { changeState } from "./conversations.ts";
import { copiesIn, eventWithPaths, type Files, replyWithPaths } from "./files.ts";
import { grantStore } from "./grants.ts";
import { historyIndex } from "./history.ts";
import { addMessage, belongsToAnotherNode, insertMessage, rewriteEvent } from "./intake.ts";
import { listings } from "./listings.ts";
import { Messages } from "./messages.ts";
import { addPosts, postsLock, removePosts } from "./posts.ts";
import { prune } from "./prune.ts";
import { conversationLock, type Queue } from "./queue.ts";
import { recordsIn } from "./records.ts";
import { setAsideRemoved } from "./removed-servers.ts";
import { addReplies, chatLock, outbox } from "./replies.ts";
import { senders } from "./senders.ts";
import { charge, spending } from "./spending.ts";

export type PostgresStore = Store & Inspection & Senders & GrantStore;

export function postgresStore(db: Database, queue: Queue, files: Files): PostgresStore {
  const messages = new Messages(queue, files);
  const reads = sharedReads((text, ...values) => db.read((sql) => sql.all(text, ...values)));
  const shared = (replies: readonly Reply[] = []): Reply[] =>
    replies.map((reply) => replyWithPaths(reply, files.shared));

  /** The locks for a write to a conversation and its replies' chats, once the files that it names are stored. */
  async function prepare(
    conversation: string,
    replies: readonly Reply[] = [],
    paths: readonly string[] = [],
  ): Promise<string[]> {
    await files.upload(db.unordered, [...paths, ...replies.flatMap(({ attachments = [] }) => attachments)]);
    return [conversationLock(conversation), ...replies.map(({ origin }) => chatLock(origin))];
  }

  async function lockOfMessage(id: number): Promise<string[]> {
    const sql = "SELECT conversation FROM messages WHERE id = $1";
    const rows = await db.unordered.all<{ conversation: string }>(sql, id);
    return rows.map(({ conversation }) => conversationLock(conversation));
  }

  async function ingest<T>(
    message: NewMessage,
    locks: Locks,
    work: (tx: Transaction) => Promise<T>,
  ): Promise<T> {
    const outcome = await db.write(locks, async (tx) =>
      (await belongsToAnotherNode(tx, message)) ? undefined : ([await work(tx)] as const),
    );
    if (!outcome) throw new Error(`This node does not hold the channel "${message.server}".`);
    return outcome[0];
  }

  return {
    ...reads,
    add(given, options) {
      const message = { ...given, event: eventWithPaths(given.event, files.shared) };
      const locks = prepare(message.conversation, [], copiesIn(message.event));
      return ingest(message, locks, (tx) => addMessage(tx, queue, message, options));
    },
    answerCommand(message, { reply, change, stop, resume }) {
      const { conversation, receivedAt } = message;
      const replies = shared([reply]);
      return ingest(message, prepare(conversation, replies), async (tx) => {
        const id = await insertMessage(tx, message, "finished");
        if (id === undefined) return false;
        if (stop) await messages.stop(tx, conversation, stop, receivedAt);
        if (resume) await queue.resume(tx, conversation);
        if (change) await changeState(tx, conversation, change);
        await addReplies(tx, id, replies, receivedAt);
        return true;
      });
    },

    queued: (limit) => db.read((sql) => queue.count(sql, limit)),
    claim: (server) => queue.claim(server),
    async release(conversation) {
      await db.writeIfMember(prepare(conversation), (tx) => queue.release(tx, conversation));
      queue.held.delete(conversation);
    },
    endPauses: (options) => db.writeIfMember([], (tx) => queue.endPauses(tx, options)),
    setAsideRemoved: (servers, reason, now) => setAsideRemoved(db, servers, reason, now),
    watch(listener) {
      queue.on("change", listener);
      return () => queue.off("change", listener);
    },

    take: (conversation, options) =>
      db.writeIfMember(prepare(conversation), (tx) => messages.take(tx, conversation, options)),
    takeAlong: async (conversation, options) =>
      (await db.writeIfMember(prepare(conversation), (tx) =>
        messages.takeAlong(tx, conversation, options),
      )) ?? [],
    amend: (conversation, message, event) =>
      db.writeIfMember(prepare(conversation), (tx) =>
        rewriteEvent(tx, message, eventWithPaths(event, files.shared)),
      ),
    async update(conversation, change, notices) {
      const replies = shared(notices?.replies);
      // After the lease is lost, a turn's write is skipped, or it would be retried for ever. An operator's write fails.
      await db[queue.held.has(conversation) ? "writeIfMember" : "write"](
        prepare(conversation, replies),
        async (tx) => {
          await changeState(tx, conversation, change);
          if (notices) await addReplies(tx, notices.message, replies, notices.at);
        },
      );
    },
    endTurn(end, next) {
      const { conversation, at } = end;
      const replies = shared(end.replies);
      const locks = prepare(conversation, replies).then((held) => [
        ...held,
        ...(end.posts ?? []).map(postsLock),
      ]);
      return db.writeIfMember(locks, async (tx) => {
        if (await messages.end(tx, end)) {
          await addReplies(tx, end.messages[0], replies, at);
          await addPosts(tx, end.posts);
          if (end.pause) await queue.pause(tx, conversation, end.pause, at);
        }
        await removePosts(tx, end.toldPosts);
        if (end.charge) await charge(tx, end.charge, at);
        if (end.change) await changeState(tx, conversation, end.change);
        return next && messages.take(tx, conversation, next);
      });
    },

    async edits(conversation, after, limit) {
      const found = await reads.edits(conversation, after, limit);
      await files.download(
        db.unordered,
        found.flatMap(({ event }) => copiesIn(event)),
      );
      return found.map((edit) => ({ ...edit, event: eventWithPaths(edit.event, files.local) }));
    },
    addPost: (post) => db.write([postsLock(post)], (tx) => addPosts(tx, [post])),
    records: (namespace) => recordsIn(db, namespace),

    retryMessage: (id) => db.write(lockOfMessage(id), (tx) => messages.retry(tx, id)),
    dropMessage: (id, now) => db.write(lockOfMessage(id), (tx) => messages.drop(tx, id, now)),
    resumeConversation: (conversation) =>
      db.write(prepare(conversation), (tx) => queue.resume(tx, conversation)),
    prune: (cutOffs, signal) =>
      db.read((sql) => prune(sql, cutOffs, signal).then(() => queue.sendMissingJobs(sql))),

    ...outbox(db, files),
    ...spending(db),
    ...listings(db, files, reads),
    ...senders(db),
    ...historyIndex(db),
    ...grantStore(db),
  };
}
