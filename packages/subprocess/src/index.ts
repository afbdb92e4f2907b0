export { backoff, isRecord, parseJson, RpcError } from "@hooman/core";
export { type Child, type ChildOptions, spawnChild } from "./child.ts";
export { baseEnvironment } from "./environment.ts";
export { type ChildSpec, describeExit, type Exit } from "./exit.ts";
export { endLeftovers } from "./leftovers.ts";
export { MAX_LINE_BYTES, splitLines, writeLines } from "./lines.ts";
export { type ProcessTree, spawnTree, type TreeOptions } from "./tree.ts";
