export { queryTerms, searchTerms } from "@hooman/core";
export type { Memory, MemoryStore } from "./memory-store.ts";
export { type MemoryOptions, memoryTools } from "./memory-tools.ts";
export { Notebook } from "./notebook.ts";
export { SqliteMemory } from "./sqlite-memory.ts";
