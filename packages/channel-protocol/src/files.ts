export { discardCopy, type FoundFile, findFile, keepCopy } from "@hooman/files";
