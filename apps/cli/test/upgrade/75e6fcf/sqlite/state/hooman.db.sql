PRAGMA application_id = 1215262573;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO messages VALUES(1,'chat','3c893730-4519-4830-8580-558ab99ea037','chat:hooman/channel:assistant','ana','myen78w3-241394cf4bb9',NULL,0,'finished',0,NULL,NULL,replace('{"at":{{ms 2105413}},"kind":"session","detail":"builtin e8b59001-9641-4227-915d-a9c7b476c435"}\n','\n',char(10)),'{"inputTokens":140,"outputTokens":7}',{{ms 2105283}},{{ms 2105284}},{{ms 2105564}});
INSERT INTO messages VALUES(2,'chat','714301ed-a1c4-4b0c-b5a5-9da789b0340e','chat:hooman/channel:crashes','ana','myen7941-edb6ccb80565',NULL,0,'set-aside',0,'The agent crashed each time it worked on this message, so it was set aside.','{"crashes":4,"interruptions":0,"cutOff":true,"counted":true}',replace('{"at":{{ms 2105573}},"kind":"session","detail":"default 587fcfb8-684e-4bdf-86d8-5b4b54df073b"}\n{"at":{{ms 2105588}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}\n{"at":{{ms 2105632}},"kind":"session","detail":"default 587fcfb8-684e-4bdf-86d8-5b4b54df073b"}\n{"at":{{ms 2105641}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}\n{"at":{{ms 2105677}},"kind":"session","detail":"default 587fcfb8-684e-4bdf-86d8-5b4b54df073b"}\n{"at":{{ms 2105689}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}\n{"at":{{ms 2105736}},"kind":"session","detail":"default 587fcfb8-684e-4bdf-86d8-5b4b54df073b"}\n{"at":{{ms 2105747}},"kind":"setback","detail":"The agent crashed each time it worked on this message, so it was set aside."}\n','\n',char(10)),'{}',{{ms 2105569}},{{ms 2105690}},{{ms 2105747}});
INSERT INTO messages VALUES(3,'chat','first-event','chat:hooman/channel:kitchen','ana','myen799f-17cc6a7aecbf',NULL,0,'finished',0,NULL,NULL,replace('{"at":{{ms 2105766}},"kind":"session","detail":"default 051ffdb4-cb46-467c-97bc-c23a2cb3a1e1"}\n{"at":{{ms 2105769}},"kind":"tool","detail":"make"}\n','\n',char(10)),'{"inputTokens":1000,"outputTokens":500}',{{ms 2105763}},{{ms 2105764}},{{ms 2105824}});
INSERT INTO messages VALUES(4,'chat','a08d07c2-6204-447e-b955-f82a942faa85','chat:hooman/channel:offline','ana','myen79ba-a395d8cbd14e',NULL,0,'finished',0,NULL,NULL,replace('{"at":{{ms 2105833}},"kind":"session","detail":"default 83a667cf-5f82-4f47-a951-3184ecc6f3f9"}\n','\n',char(10)),'{}',{{ms 2105830}},{{ms 2105831}},{{ms 2105834}});
INSERT INTO messages VALUES(5,'chat','720b632b-a794-448d-941f-e71c667b1eef','chat:hooman/channel:busy','ana','myen79bl-fcf82c1927c4',NULL,0,'waiting',1,'The daemon stopped.','{"crashes":0,"interruptions":0,"cutOff":true,"counted":true}',replace('{"at":{{ms 2105844}},"kind":"session","detail":"default 6a95bee0-bec6-463e-8fc6-cdadd6c64327"}\n{"at":{{ms 2105853}},"kind":"setback","detail":"The daemon stopped."}\n','\n',char(10)),'{}',{{ms 2105841}},{{ms 2105842}},NULL);
INSERT INTO messages VALUES(6,'chat','92d34cc6-c438-4b40-8455-395677ce9492','chat:hooman/channel:busy','ana','myen79bl-c0641dc37901',NULL,0,'waiting',1,NULL,NULL,NULL,NULL,{{ms 2105841}},NULL,NULL);
CREATE TABLE events (message INTEGER PRIMARY KEY, event TEXT NOT NULL) STRICT;
INSERT INTO events VALUES(1,'{"id":"3c893730-4519-4830-8580-558ab99ea037","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"assistant"},"content":"My cat is called Miso","takesReplies":true}');
INSERT INTO events VALUES(2,'{"id":"714301ed-a1c4-4b0c-b5a5-9da789b0340e","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"crashes"},"content":"poison","takesReplies":true}');
INSERT INTO events VALUES(3,'{"id":"first-event","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"kitchen"},"content":"set up","takesReplies":true}');
INSERT INTO events VALUES(4,'{"id":"a08d07c2-6204-447e-b955-f82a942faa85","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"offline"},"content":"undelivered","takesReplies":true}');
INSERT INTO events VALUES(5,'{"id":"720b632b-a794-448d-941f-e71c667b1eef","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"busy"},"content":"cut off","takesReplies":true}');
INSERT INTO events VALUES(6,'{"id":"92d34cc6-c438-4b40-8455-395677ce9492","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"busy"},"content":"waiting","takesReplies":true}');
CREATE TABLE line (
    ticket INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL UNIQUE,
    server TEXT NOT NULL,
    -- None of its messages before this one is open.
    head INTEGER NOT NULL,
    paused_until INTEGER NOT NULL DEFAULT 0
  ) STRICT;
INSERT INTO line VALUES(5,'chat:hooman/channel:busy','chat',5,0);
CREATE TABLE conversations (conversation TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO conversations VALUES('chat:hooman/channel:assistant','{"binding":{"agent":"builtin","since":1,"used":true,"session":"e8b59001-9641-4227-915d-a9c7b476c435","models":{"current":"main","available":["main"]}}}');
INSERT INTO conversations VALUES('chat:hooman/channel:busy','{"binding":{"agent":"default","since":5,"used":true,"session":"6a95bee0-bec6-463e-8fc6-cdadd6c64327","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO conversations VALUES('chat:hooman/channel:crashes','{"binding":{"agent":"default","since":2,"used":false,"session":"587fcfb8-684e-4bdf-86d8-5b4b54df073b","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO conversations VALUES('chat:hooman/channel:kitchen','{"binding":{"agent":"default","since":3,"used":true,"session":"051ffdb4-cb46-467c-97bc-c23a2cb3a1e1","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO conversations VALUES('chat:hooman/channel:offline','{"binding":{"agent":"default","since":4,"used":true,"session":"83a667cf-5f82-4f47-a951-3184ecc6f3f9","models":{"current":"quick","available":["quick","deep"]}}}');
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
INSERT INTO replies VALUES(1,'myen78w3-241394cf4bb9',1,'chat','assistant','delivered',{{ms 2105564}},NULL,0,NULL,'{"id":"myen78w3-241394cf4bb9","origin":{"server":"chat","user":"ana","session":"assistant"},"kind":"answer","text":"Noted."}');
INSERT INTO replies VALUES(2,'myen798z-0ae7a7306c31',2,'chat','crashes','delivered',{{ms 2105747}},NULL,0,NULL,'{"id":"myen798z-0ae7a7306c31","origin":{"server":"chat","user":"ana","session":"crashes"},"kind":"notice","text":"The agent crashed each time it worked on this message, so it was set aside. The message is kept, and an operator can retry it."}');
INSERT INTO replies VALUES(3,'myen799f-17cc6a7aecbf',3,'chat','kitchen','delivered',{{ms 2105824}},NULL,0,NULL,'{"id":"myen799f-17cc6a7aecbf","origin":{"server":"chat","user":"ana","session":"kitchen"},"kind":"answer","text":"All set."}');
INSERT INTO replies VALUES(4,'myen79ba-a395d8cbd14e',4,'chat','offline','pending',{{ms 2105834}},{{ms 2105935}},1,'not now','{"id":"myen79ba-a395d8cbd14e","origin":{"server":"chat","user":"ana","session":"offline"},"kind":"answer","text":"re: undelivered"}');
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
INSERT INTO spending VALUES('conversation','chat:hooman/channel:assistant',{{ms 0}},1,140.0,7.0,0.0);
INSERT INTO spending VALUES('conversation','chat:hooman/channel:busy',{{ms 0}},1,0.0,0.0,0.0);
INSERT INTO spending VALUES('conversation','chat:hooman/channel:crashes',{{ms 0}},1,0.0,0.0,0.0);
INSERT INTO spending VALUES('conversation','chat:hooman/channel:kitchen',{{ms 0}},1,1000.0,500.0,0.0);
INSERT INTO spending VALUES('conversation','chat:hooman/channel:offline',{{ms 0}},1,0.0,0.0,0.0);
INSERT INTO spending VALUES('route','chat:assistant:*',{{ms 0}},1,140.0,7.0,0.0);
INSERT INTO spending VALUES('route','default',{{ms 0}},4,1000.0,500.0,0.0);
INSERT INTO spending VALUES('user','chat:ana',{{ms 0}},5,1140.0,507.0,0.0);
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
INSERT INTO grants VALUES(1,'chat','ana','chat:hooman/channel:kitchen','agent:execute(make)',{{ms 2105786}},{{ms 2105786}});
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    message INTEGER NOT NULL,
    decision TEXT NOT NULL
  ) STRICT;
INSERT INTO decisions VALUES(1,{{ms 2105785}},3,'{"at":{{ms 2105785}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"person chat:ana","action":"agent:execute(make)","input":"{\"command\":\"make\"}"}');
INSERT INTO decisions VALUES(2,{{ms 2105793}},3,'{"at":{{ms 2105793}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"own tool","action":"memory_store","input":"{\"key\":\"drink\",\"content\":\"green tea\"}"}');
INSERT INTO decisions VALUES(3,{{ms 2105803}},3,'{"at":{{ms 2105803}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"rule cron__*","action":"cron__add_job","input":"{\"schedule\":\"1h\",\"prompt\":\"water the plants\"}"}');
CREATE TABLE records (
    namespace TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (namespace, key)
  ) STRICT;
INSERT INTO records VALUES('channel:telegram','pairing','[]');
INSERT INTO records VALUES('channel:telegram','paired/42','{"user":"42","name":"Bob"}');
INSERT INTO records VALUES('agent:builtin','conversation/FI3UNifF5ZTZEK2vsxz_PV0KMqmyvHbLGRA734v4_Bc','"e8b59001-9641-4227-915d-a9c7b476c435"');
INSERT INTO records VALUES('agent:builtin','entry/e8b59001-9641-4227-915d-a9c7b476c435/0','{"role":"user","content":[{"type":"text","text":"Message from {\"server\":\"chat\",\"user\":\"ana\",\"session\":\"assistant\"}. Your final message is posted there. To post nothing, answer NO_REPLY.\n\n```\nMy cat is called Miso\n```"}]}');
INSERT INTO records VALUES('agent:builtin','session/e8b59001-9641-4227-915d-a9c7b476c435','{"cwd":"{{HOME}}/workspaces/chat_assistant-148dd43627c5e594d910adaf","first":0,"next":2,"title":"Message from {\"server\":\"chat\",\"user\":\"ana\",\"session\":\"assistant\"}. Your final me","updatedAt":"{{iso 2105562}}","measured":{"tokens":107,"upTo":2}}');
INSERT INTO records VALUES('agent:builtin','entry/e8b59001-9641-4227-915d-a9c7b476c435/1','{"role":"assistant","content":[{"type":"custom","kind":"anthropic.message_start","providerOptions":{"anthropic":{"id":"m","model":null,"usage":{"input_tokens":60,"cache_read_input_tokens":40}}}},{"type":"text","text":"Noted."}]}');
INSERT INTO records VALUES('returns','83b3c15a511705c1fd88a2288643702f','{"server":"cron","origin":{"server":"chat","user":"ana","session":"kitchen"},"private":false,"takesReplies":true}');
INSERT INTO records VALUES('channel:cron','job/643a8da6','{"id":"643a8da6","prompt":"water the plants","when":{"schedule":"1h","timezone":"UTC"},"schedule":{"kind":"at","time":{{ms 5705817}}},"catchUp":true,"owner":"chat:ana","returnToken":"83b3c15a511705c1fd88a2288643702f","state":{"due":{{ms 5705817}}}}');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('messages',6);
INSERT INTO sqlite_sequence VALUES('decisions',3);
INSERT INTO sqlite_sequence VALUES('grants',1);
CREATE UNIQUE INDEX messages_by_event ON messages (server, event_id) WHERE event_id IS NOT NULL;
CREATE INDEX messages_by_conversation ON messages (conversation);
CREATE INDEX messages_coalescing ON messages (server, coalesce_key) WHERE open AND coalesce_key IS NOT NULL;
CREATE INDEX messages_kept ON messages (state) WHERE state IN ('failed', 'set-aside');
CREATE INDEX line_by_server ON line (server);
CREATE VIEW open_messages AS
    SELECT messages.*, paused_until FROM line CROSS JOIN messages USING (conversation) WHERE id >= head AND open;
CREATE INDEX replies_by_message ON replies (message);
CREATE INDEX replies_due ON replies (server, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX replies_undelivered ON replies (state, server, chat) WHERE state IN ('pending', 'set-aside');
CREATE INDEX decisions_by_message ON decisions (message);
COMMIT;
