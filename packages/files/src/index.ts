export { discardCopy, type FoundFile, findFile, keepCopy } from "./attachments.ts";
