import type { OwnTool } from "@hooman/core";
import * as z from "zod";

type ToolResult = Awaited<ReturnType<OwnTool["call"]>>;

/** Claude hides MCP tools behind a search unless they carry this. */
export const ALWAYS_SHOWN = { "anthropic/alwaysLoad": true };

export function success(text: string): ToolResult {
  return { content: [{ type: "text", text }] };
}

export function failure(cause: string | z.ZodError): ToolResult {
  return { ...success(typeof cause === "string" ? cause : z.prettifyError(cause)), isError: true };
}
