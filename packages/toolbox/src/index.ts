export { fileTools } from "./files/file-tools.ts";
export type { FileOptions } from "./files/roots.ts";
export { IMAGE_TYPES, mediaTypeOf, PDF, readPdf } from "./media/media.ts";
export { type ShellOptions, shellTool } from "./shell.ts";
export { findSkills, type Skill, type SkillOptions } from "./skills/find-skills.ts";
export { skillTool } from "./skills/skill-tool.ts";
export type { Preview, Tool, ToolContext, ToolResult } from "./tool.ts";
export type { WebOptions } from "./web/download.ts";
export { webFetchTool } from "./web/web-fetch.ts";
