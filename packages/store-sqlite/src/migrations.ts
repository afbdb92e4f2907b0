/**
 * Each entry takes the schema one version up, and `user_version` counts how many have run.
 * A released entry never changes: add another.
 */
export const MIGRATIONS: readonly string[] = [
  `
  -- A commit costs by the pages that it writes, so a turn that goes well changes no index of this table.
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    event_id TEXT,
    conversation TEXT NOT NULL,
    user TEXT,
    reply_id TEXT NOT NULL,
    coalesce_key TEXT,
    is_command INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- Whether it is waiting or running.
    open INTEGER NOT NULL,
    reason TEXT,
    attempts TEXT,
    steps TEXT,
    usage TEXT,
    received_at INTEGER NOT NULL,
    started_at INTEGER,
    ended_at INTEGER
  ) STRICT;
  CREATE UNIQUE INDEX messages_by_event ON messages (server, event_id) WHERE event_id IS NOT NULL;
  CREATE INDEX messages_by_conversation ON messages (conversation);
  CREATE INDEX messages_coalescing ON messages (server, coalesce_key) WHERE open AND coalesce_key IS NOT NULL;
  CREATE INDEX messages_kept ON messages (state) WHERE state IN ('failed', 'set-aside');

  -- Apart from messages, so that a change of state does not write a large event again.
  CREATE TABLE events (message INTEGER PRIMARY KEY, event TEXT NOT NULL) STRICT;

  CREATE TABLE backlogs (server TEXT PRIMARY KEY, open INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TRIGGER backlog_on_insert AFTER INSERT ON messages WHEN new.open BEGIN
    INSERT INTO backlogs VALUES (new.server, 1) ON CONFLICT DO UPDATE SET open = open + 1;
  END;
  CREATE TRIGGER backlog_on_update AFTER UPDATE OF open ON messages WHEN new.open != old.open BEGIN
    UPDATE backlogs SET open = open + new.open - old.open WHERE server = new.server;
  END;

  -- Every conversation that has open messages or a holder. A held one keeps its place, so a crash loses none.
  CREATE TABLE line (
    ticket INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL UNIQUE,
    server TEXT NOT NULL,
    -- None of its messages before this one is open.
    head INTEGER NOT NULL,
    paused_until INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX line_by_server ON line (server);
  CREATE VIEW open_messages AS
    SELECT messages.*, paused_until FROM line CROSS JOIN messages USING (conversation) WHERE id >= head AND open;

  CREATE TABLE conversations (conversation TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE replies (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    message INTEGER NOT NULL,
    server TEXT NOT NULL,
    chat TEXT NOT NULL,
    state TEXT NOT NULL,
    stored_at INTEGER NOT NULL,
    -- Set only on the first pending reply of each chat.
    due_at INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    reply TEXT NOT NULL
  ) STRICT;
  CREATE INDEX replies_by_message ON replies (message);
  CREATE INDEX replies_due ON replies (server, due_at) WHERE due_at IS NOT NULL;
  CREATE INDEX replies_undelivered ON replies (state, server, chat) WHERE state IN ('pending', 'set-aside');

  CREATE TABLE spending (
    per TEXT NOT NULL,
    name TEXT NOT NULL,
    hour INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    input_tokens REAL NOT NULL,
    output_tokens REAL NOT NULL,
    usd REAL NOT NULL,
    PRIMARY KEY (per, name, hour)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE grants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    user TEXT NOT NULL,
    -- Empty for a person's private chats.
    conversation TEXT NOT NULL,
    action TEXT NOT NULL,
    granted_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    UNIQUE (server, user, conversation, action)
  ) STRICT;

  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    message INTEGER NOT NULL,
    decision TEXT NOT NULL
  ) STRICT;
  CREATE INDEX decisions_by_message ON decisions (message);

  CREATE TABLE records (
    namespace TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (namespace, key)
  ) STRICT;
  `,
  `
  DROP TRIGGER backlog_on_insert;
  DROP TRIGGER backlog_on_update;
  DROP TABLE backlogs;
  `,
  `
  -- The message that this one edits, if the agent is to be told of that.
  ALTER TABLE messages ADD COLUMN edits INTEGER;

  -- Without a rowid, a row of over 230 bytes takes a page of its own, and most states are now longer than that.
  ALTER TABLE conversations RENAME TO old_conversations;
  CREATE TABLE conversations (conversation TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;
  INSERT INTO conversations SELECT * FROM old_conversations;
  DROP TABLE old_conversations;

  ALTER TABLE line ADD COLUMN paused_at INTEGER;
  ALTER TABLE line ADD COLUMN pause_cause TEXT;
  -- Until now, only the loop guard paused a conversation, and always for an hour.
  UPDATE line SET paused_at = paused_until - 3600000, pause_cause = 'loop' WHERE paused_until > 0;
  DROP INDEX line_by_server;
  CREATE INDEX line_by_server ON line (server, paused_until);
  CREATE INDEX line_paused ON line (paused_until) WHERE paused_until > 0;

  -- The messages that have ended and are not in the full-text index yet.
  CREATE TABLE unindexed (position INTEGER PRIMARY KEY, message INTEGER NOT NULL) STRICT;
  INSERT INTO unindexed (message) SELECT id FROM messages WHERE NOT open AND NOT is_command AND state <> 'dropped';
  -- The indexer looks through the messages after this one itself, so most turns' commits need not queue theirs.
  CREATE TABLE history_scanned (last INTEGER NOT NULL) STRICT;
  INSERT INTO history_scanned SELECT ifnull(max(id), 0) FROM messages;
  CREATE TRIGGER message_ended AFTER UPDATE OF open, edits ON messages
    WHEN NOT new.open AND (new.edits IS NOT NULL OR old.open AND new.id <= (SELECT last FROM history_scanned)) BEGIN
    INSERT INTO unindexed (message) VALUES (new.id);
  END;
  -- Each term has a space before it, and is indexed behind its scope's tag and behind the tag of everything.
  CREATE TABLE history (
    message INTEGER PRIMARY KEY,
    scope TEXT NOT NULL,
    tag TEXT NOT NULL,
    terms TEXT NOT NULL,
    tagged TEXT AS (replace(terms, ' ', ' ' || tag) || replace(terms, ' ', ' 0'))
  ) STRICT;
  CREATE VIRTUAL TABLE history_terms USING fts5(
    tagged, content=history, content_rowid=message, tokenize='porter ascii', detail=none, columnsize=0
  );
  CREATE TRIGGER history_added AFTER INSERT ON history BEGIN
    INSERT INTO history_terms (rowid, tagged) VALUES (new.message, new.tagged);
  END;
  CREATE TRIGGER history_deleted AFTER DELETE ON history BEGIN
    INSERT INTO history_terms (history_terms, rowid, tagged) VALUES ('delete', old.message, old.tagged);
  END;

  -- Who has written, as of the message whose id is in senders_counted.
  CREATE TABLE senders (
    server TEXT NOT NULL,
    user TEXT NOT NULL,
    messages INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    PRIMARY KEY (server, user)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE senders_counted (last INTEGER NOT NULL) STRICT;
  INSERT INTO senders_counted VALUES (0);

  CREATE TABLE posts (id INTEGER PRIMARY KEY AUTOINCREMENT, chat TEXT NOT NULL, message INTEGER NOT NULL, post TEXT NOT NULL) STRICT;
  CREATE INDEX posts_by_chat ON posts (chat);
  CREATE INDEX posts_by_message ON posts (message);
  CREATE TRIGGER event_deleted AFTER DELETE ON events BEGIN
    DELETE FROM history WHERE message = old.message;
    DELETE FROM posts WHERE message = old.message;
  END;
  -- Words that are gone from a message or its answer leave the index at once, and the rest is indexed again.
  CREATE TRIGGER event_changed AFTER UPDATE OF event ON events BEGIN
    INSERT INTO unindexed (message) SELECT message FROM history WHERE message = old.message;
    DELETE FROM history WHERE message = old.message;
  END;
  CREATE TRIGGER reply_changed AFTER UPDATE OF reply ON replies BEGIN
    INSERT INTO unindexed (message) SELECT message FROM history WHERE message = old.message;
    DELETE FROM history WHERE message = old.message;
  END;
  CREATE TRIGGER reply_deleted AFTER DELETE ON replies BEGIN
    INSERT INTO unindexed (message) SELECT message FROM history WHERE message = old.message;
    DELETE FROM history WHERE message = old.message;
  END;
  `,
];
