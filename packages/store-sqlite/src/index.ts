export { StoreError } from "./database/errors.ts";
export { dumpStore, type Row } from "./dump.ts";
export { compactFile, movePaths, snapshotFile } from "./maintenance.ts";
export { openSqliteStore, type SqliteStore } from "./store.ts";
