import { valueAt } from "@hooman/channel-protocol";
import type { ChatPost, Origin, ServerView } from "@hooman/core";
import { knownServer, type PostingTool, speaksClaude } from "../known-servers.ts";
import type { TextFormat } from "./formats.ts";

/** The tool that posts to a chat, on a server without `hooman/channel/reply`. */
export interface ReplyToolSetting extends Pick<PostingTool, "name" | "text" | "args"> {
  /** The markup that its platform reads. The default is Markdown. */
  readonly format?: TextFormat | undefined;
  /** The most characters that it takes in one call. The default is no limit. */
  readonly maxLength?: number | undefined;
}

export interface ReplyTool extends ReplyToolSetting, PostingTool {
  readonly format: TextFormat;
  /** The server's other tools that post to a chat. Only agents use them. */
  readonly others?: readonly PostingTool[] | undefined;
  /** The schemas of its arguments. Absent until the server has listed its tools. */
  readonly properties?: unknown;
  /** The server has not listed its tools yet, so the arguments that address a chat are unknown. */
  readonly unlisted?: boolean;
}

export function replyToolOf(view: ServerView, setting: ReplyToolSetting | undefined): ReplyTool | undefined {
  const known = knownServer(view);
  const named = setting ?? known?.tools[0];
  const listed = view.tools.find((tool) => tool.name === (named?.name ?? "reply"));
  const facts = {
    format: setting?.format ?? known?.format ?? "markdown",
    maxLength: setting?.maxLength ?? known?.maxLength,
    properties: valueAt(listed?.inputSchema, ["properties"]),
  };
  if (named) return { ...named, ...facts, others: known?.tools };
  // An event can come before the first list of tools, and its answer must not be lost for that.
  const unlisted = view.tools.length === 0 && valueAt(view.capabilities, ["tools"]) !== undefined;
  if (!speaksClaude(view) || !(listed || unlisted)) return undefined;
  const args =
    valueAt(facts.properties, ["chat_id"]) === undefined ? undefined : ({ chat_id: "session" } as const);
  return { name: "reply", text: "text", args, free: ["reply_to"], ...facts, unlisted };
}

/** The reply tool or one of its `others`, by name. */
export function postingTool(tool: ReplyTool | undefined, name: unknown): PostingTool | undefined {
  return tool?.name === name ? tool : tool?.others?.find((other) => other.name === name);
}

/** Whether `origin` has all that the tool needs to find the chat. Only the thread may be missing. */
export function canAddress(tool: ReplyTool, origin: Origin): boolean {
  return Object.values(tool.args ?? {}).every((field) => field === "thread" || origin[field] !== undefined);
}

export function argumentsFor(tool: ReplyTool, origin: Origin, text: string): Record<string, unknown> {
  const address = Object.entries(tool.args ?? {}).flatMap(([name, field]) => {
    const value = origin[field];
    const type = valueAt(tool.properties, [name, "type"]);
    return value === undefined
      ? []
      : [[name, type === "number" || type === "integer" ? Number(value) : value]];
  });
  return { ...Object.fromEntries(address), [tool.text]: text };
}

/** Reads an agent's arguments for the tool as a post to `origin`, unless they address another chat. */
export function postTo(
  tool: PostingTool,
  origin: Origin,
  given: Record<string, unknown>,
): ChatPost | undefined {
  const text = given[tool.text];
  const address = Object.entries(tool.args ?? {});
  const aimed = address.every(([name, field]) => {
    const value = given[name];
    if (value === undefined) return tool.optional?.includes(name) ?? field === "thread";
    return (typeof value === "number" ? String(value) : value) === origin[field];
  });
  if (typeof text !== "string" || !aimed) return undefined;
  const known = [tool.text, ...address.map(([name]) => name), ...(tool.free ?? [])];
  return { text, plain: Object.keys(given).every((name) => known.includes(name)) };
}

/** Where an agent's arguments for the tool send which text. */
export function postIn(
  tool: PostingTool,
  server: string,
  given: Record<string, unknown>,
): { to: Origin; text: string } | undefined {
  const text = given[tool.text];
  const address = Object.entries(tool.args ?? {}).flatMap(([name, field]) =>
    given[name] == null ? [] : [[field, String(given[name])]],
  );
  return typeof text === "string" ? { to: { ...Object.fromEntries(address), server }, text } : undefined;
}
