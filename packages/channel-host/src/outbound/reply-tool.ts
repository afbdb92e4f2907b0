import { valueAt } from "@hooman/channel-protocol";
import type { ChatPost, Origin, ServerView } from "@hooman/core";

type OriginField = Exclude<keyof Origin, "server">;

/** The tool that posts to a chat, on a server without `hooman/channel/reply`. */
export interface ReplyToolSetting {
  readonly name: string;
  /** The argument that takes the text. */
  readonly text: string;
  /** The arguments that address the chat, each with the field of the origin that it takes. */
  readonly args?: Readonly<Record<string, OriginField>> | undefined;
}

export interface ReplyTool extends ReplyToolSetting {
  /** Arguments that an agent may set as it likes, because they cannot change who reads the text. */
  readonly free?: readonly string[];
  /** The most characters that the platform takes in one message, if the server does not split. */
  readonly longest?: number;
  /** The schemas of its arguments. Absent until the server has listed its tools. */
  readonly properties?: unknown;
  /** The server has not listed its tools yet, so the arguments that address a chat are unknown. */
  readonly unlisted?: boolean;
}

const BY_SERVER_NAME = new Map<string | undefined, ReplyTool>([
  ["tgfmcp", { name: "telegram_send_message", text: "text", args: { chatId: "session" }, longest: 4096 }],
  [
    "slackxmcp",
    { name: "slack_send_message", text: "text", args: { channelId: "session", threadTs: "thread" } },
  ],
  ["wappmcp", { name: "whatsapp_send_message", text: "text", args: { chatId: "session" } }],
]);

export function replyToolOf(
  view: ServerView,
  setting: ReplyToolSetting | undefined,
  speaksClaude: boolean,
): ReplyTool | undefined {
  const named = setting ?? BY_SERVER_NAME.get(view.serverInfo?.name);
  const listed = view.tools.find((tool) => tool.name === (named?.name ?? "reply"));
  const properties = valueAt(listed?.inputSchema, ["properties"]);
  if (named) return { ...named, properties };
  // An event can come before the first list of tools, and its answer must not be lost for that.
  const unlisted = view.tools.length === 0 && valueAt(view.capabilities, ["tools"]) !== undefined;
  if (!speaksClaude || !(listed || unlisted)) return undefined;
  const args = valueAt(properties, ["chat_id"]) === undefined ? undefined : ({ chat_id: "session" } as const);
  return { name: "reply", text: "text", args, free: ["reply_to"], properties, unlisted };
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
  tool: ReplyTool,
  origin: Origin,
  given: Record<string, unknown>,
): ChatPost | undefined {
  const text = given[tool.text];
  const address = Object.entries(tool.args ?? {});
  const aimed = address.every(([name, field]) => {
    const value = given[name];
    if (value === undefined) return field === "thread";
    return (typeof value === "number" ? String(value) : value) === origin[field];
  });
  if (typeof text !== "string" || !aimed) return undefined;
  const known = [tool.text, ...address.map(([name]) => name), ...(tool.free ?? [])];
  return { text, plain: Object.keys(given).every((name) => known.includes(name)) };
}

/** Cuts `text` to fit the tool, at a line's end where one is near, and never inside a character. */
export function partsFor({ longest = Number.POSITIVE_INFINITY }: ReplyTool, text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > longest) {
    const head = rest.slice(0, longest);
    const lineEnd = head.lastIndexOf("\n") + 1;
    const end = lineEnd > longest / 2 ? lineEnd : head.replace(/[\ud800-\udbff]$/, "").length;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest].filter((part) => part.trim() !== "");
}
