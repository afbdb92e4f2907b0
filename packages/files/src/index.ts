export { discardCopy, type FoundFile, findFile, keepCopy } from "./attachments.ts";
export { readResult, saveResult } from "./results.ts";
