export { type Backup, backUp } from "./backup.ts";
export { type Restore, restore } from "./restore.ts";
