/** A tool as MCP lists it. */
export interface ToolDefinition {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema?: Readonly<Record<string, unknown>> | undefined;
  readonly annotations?: { readonly readOnlyHint?: boolean | undefined } | undefined;
  readonly _meta?: Readonly<Record<string, unknown>> | undefined;
}

/** A tool's answer as MCP returns it. */
export interface ToolResult {
  readonly content: readonly unknown[];
  readonly structuredContent?: unknown;
  readonly isError?: boolean | undefined;
}

/** The MCP tools of one session, under names that every provider accepts. */
export interface ToolServers {
  /** The tools as they are now, and what their servers say about using them. */
  list(signal: AbortSignal): Promise<{ tools: readonly ToolDefinition[]; instructions: string }>;
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<ToolResult>;
  close(): Promise<void>;
}

export function isText(block: unknown): block is { type: "text"; text: string } {
  const { type, text } = (block ?? {}) as { type?: unknown; text?: unknown };
  return type === "text" && typeof text === "string";
}

/** The text blocks of a prompt or a result, a line each. */
export function textOf(blocks: readonly unknown[]): string {
  return blocks
    .filter(isText)
    .map((block) => block.text)
    .join("\n");
}

export function failure(text: string): ToolResult {
  return { content: [{ type: "text", text }], isError: true };
}
