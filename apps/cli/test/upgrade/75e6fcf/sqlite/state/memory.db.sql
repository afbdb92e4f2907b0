PRAGMA application_id = 0;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE memories (
     id INTEGER PRIMARY KEY, scope TEXT NOT NULL, key TEXT NOT NULL, content TEXT NOT NULL,
     updated_at INTEGER NOT NULL, UNIQUE (scope, key)
   ) STRICT;
INSERT INTO memories VALUES(1,'["chat:hooman/channel:kitchen"]','drink','green tea',{{ms 2105794}});
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','terms','terms',0,'CREATE VIRTUAL TABLE terms USING fts5(name, body, content='''', contentless_delete=1, tokenize=''porter ascii'')');
CREATE TABLE IF NOT EXISTS 'terms_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO terms_data VALUES(1,X'010102');
INSERT INTO terms_data VALUES(10,X'00000000ff00000101010100010101010101000001');
INSERT INTO terms_data VALUES(137438953473,X'0000002406306472696e6b0102020105677265656e010601010201037465610106010103040a0c');
CREATE TABLE IF NOT EXISTS 'terms_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO terms_idx VALUES(1,X'',2);
CREATE TABLE IF NOT EXISTS 'terms_docsize'(id INTEGER PRIMARY KEY, sz BLOB, origin INTEGER);
INSERT INTO terms_docsize VALUES(1,X'0102',1);
CREATE TABLE IF NOT EXISTS 'terms_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO terms_config VALUES('version',4);
CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN DELETE FROM terms WHERE rowid = old.id; END;
PRAGMA writable_schema=OFF;
COMMIT;
