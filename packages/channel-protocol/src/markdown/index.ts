export { backticksAround } from "@hooman/core";
export type { Block, List, Span, Table } from "./document.ts";
export { parseMarkdown } from "./parse.ts";
export { renderText, spanText, type TextStyle } from "./plain.ts";
