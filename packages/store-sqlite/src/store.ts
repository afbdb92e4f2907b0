import type { GrantStore } from "@hooman/relay";
import type { Inspection, Senders, Store, TakeOptions, Work } from "@hooman/router";
import { Database } from "./database/database.ts";
import { openFile } from "./database/open-file.ts";
import { MIGRATIONS } from "./migrations.ts";
import { sharedReads } from "./reads.ts";
import { Backlogs } from "./tables/backlogs.ts";
import { changeState, stateOf } from "./tables/conversations.ts";
import { grantStore } from "./tables/grants.ts";
import { historyIndex } from "./tables/history.ts";
import { Intake } from "./tables/intake.ts";
import { filesInUse, listMessages } from "./tables/listings.ts";
import { Messages } from "./tables/messages.ts";
import { addPosts, postsFor, removePosts } from "./tables/posts.ts";
import { prune } from "./tables/prune.ts";
import { Queue } from "./tables/queue.ts";
import { recordsIn } from "./tables/records.ts";
import { Replies } from "./tables/replies.ts";
import { pruneSenders, senders } from "./tables/senders.ts";
import { charge, spendTurn, spent } from "./tables/spending.ts";

export interface SqliteStore extends Store, Inspection, Senders, GrantStore {
  /** Commits the calls that were already made. Later ones reject. */
  close(): Promise<void>;
}

/**
 * Opens or creates the store at `path`, which may be `:memory:`. It throws, naming the file, if that is
 * damaged or from a newer version. Only one router at a time may run on a file.
 */
export function openSqliteStore(path: string): SqliteStore {
  const db = new Database(openFile(path, MIGRATIONS));
  const queue = new Queue(db);
  const backlogs = new Backlogs(db);
  const intake = new Intake(db, queue, backlogs);
  const messages = new Messages(db, queue, backlogs);
  const replies = new Replies(db);
  const reads = sharedReads((sql, ...values) =>
    db.call("read", () => db.all(sql.replaceAll("$", "?"), ...values)),
  );

  function take(conversation: string, options: TakeOptions): Work | undefined {
    const taken = messages.take(conversation, options);
    return taken && { messages: taken, state: stateOf(db, conversation), posts: postsFor(db, taken[0]) };
  }

  return {
    ...reads,
    add: (message, options) => db.call("sync", () => intake.add(message, options)),
    answerCommand: (message, { reply, change, stop, resume }) =>
      db.call("sync", () => {
        const id = intake.insert(message, "finished");
        if (id === undefined) return false;
        if (stop) messages.stop(message, stop);
        if (resume) queue.resume(message.conversation);
        if (change) changeState(db, message.conversation, change);
        replies.add(id, [reply], message.receivedAt);
        return true;
      }),

    queued: (limit) => db.call("read", () => queue.count(limit)),
    claim: (server) => db.call("read", () => queue.claim(server)),
    release: (conversation) => db.call("write", () => queue.release(conversation)),
    endPauses: (options) => db.call("write", () => queue.endPauses(options)),
    setAsideRemoved: (servers, reason, now) =>
      db.call("write", () => {
        messages.setAsideRemoved(servers, reason, now);
        replies.setAsideRemoved(servers, reason);
      }),
    watch: (listener) => queue.watchers.add(listener),

    take: (conversation, options) => db.call("write", () => take(conversation, options)),
    takeAlong: (conversation, options) =>
      db.call("write", () => messages.takeAlong(conversation, stateOf(db, conversation), options)),
    amend: (_conversation, message, event) => db.call("write", () => intake.rewrite(message, event)),
    update: (conversation, change, notices) =>
      db.call(notices?.replies.length ? "sync" : "write", () => {
        changeState(db, conversation, change);
        if (notices) replies.add(notices.message, notices.replies, notices.at);
      }),
    endTurn: (end, next) =>
      db.call("sync", () => {
        if (messages.end(end)) {
          replies.add(end.messages[0], end.replies, end.at);
          addPosts(db, end.posts);
          if (end.pause) queue.pause(end.conversation, end.pause, end.at);
        }
        removePosts(db, end.toldPosts);
        if (end.charge) charge(db, end.charge.accounts, end.charge.turns, end.charge.usage, end.at);
        if (end.change) changeState(db, end.conversation, end.change);
        return next && take(end.conversation, next);
      }),

    spendTurn: (accounts, allowances, now) =>
      db.call("write", () => spendTurn(db, accounts, allowances, now)),
    spent: (account, since, until) => db.call("read", () => spent(db, account, since, until)),
    addPost: (post) => db.call("write", () => addPosts(db, [post])),
    records: (namespace) => recordsIn(db, namespace),

    nextReplies: (server, limit) => db.call("read", () => replies.next(server, limit)),
    settleReply: (id, delivery) => db.call("write", () => replies.settle(id, delivery)),
    watchReplies: (listener) => replies.watchers.add(listener),

    async totals() {
      // A status must not look well while nothing can be stored.
      const [totals] = await Promise.all([reads.totals(), db.call("read", () => db.checkFiles())]);
      return totals;
    },
    listMessages: (query) => db.call("read", () => listMessages(db, query)),
    retryMessage: (id) => db.call("sync", () => messages.retry(id)),
    dropMessage: (id, now) => db.call("sync", () => messages.drop(id, now)),
    listReplies: (limit, after) => db.call("read", () => replies.undelivered(limit, after)),
    retryReply: (id, now) => db.call("sync", () => replies.retry(id, now)),
    dropReply: (id) => db.call("sync", () => replies.drop(id)),
    resumeConversation: (conversation) => db.call("sync", () => queue.resume(conversation)),
    async prune(cutOffs, signal) {
      await prune(db, cutOffs, signal);
      await pruneSenders(db, Math.min(cutOffs.turns, cutOffs.eventIds), signal);
    },
    filesInUse: () => db.call("read", () => filesInUse(db)),

    ...senders(db),
    ...historyIndex(db),
    ...grantStore(db),
    close: async () => db.close(),
  };
}
