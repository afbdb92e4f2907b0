export { checkTarget, loadSnapshot } from "./load.ts";
export { type Layout, readSnapshot, type Snapshot } from "./snapshot.ts";
