export { fileTools } from "./files/file-tools.ts";
export type { FileOptions } from "./files/roots.ts";
export { IMAGE_TYPES, mediaTypeOf, PDF, readPdf } from "./media/media.ts";
export { type ShellOptions, shellTool } from "./shell.ts";
export type { Preview, Tool, ToolContext, ToolResult } from "./tool.ts";
