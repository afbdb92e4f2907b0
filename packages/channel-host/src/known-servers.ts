// What the host knows of servers that were written for other hosts, from their own sources.
import { CAPABILITY, valueAt } from "@hooman/channel-protocol";
import type { ServerView } from "@hooman/core";
import type { TextFormat } from "./outbound/formats.ts";

type OriginField = "source" | "user" | "session" | "thread";

/** A tool that posts text to a chat. */
export interface PostingTool {
  readonly name: string;
  /** The argument that takes the text. */
  readonly text: string;
  /** The arguments that address the chat, each with the field of the origin that it takes. */
  readonly args?: Readonly<Record<string, OriginField>> | undefined;
  /** Those of them that an agent may leave out. The default is those that take the thread. */
  readonly optional?: readonly string[];
  /** Arguments that an agent may set as it likes, because they cannot change who reads the text. */
  readonly free?: readonly string[];
}

interface KnownServer {
  /** The host replies through the first. */
  readonly tools: readonly PostingTool[];
  readonly format: TextFormat;
  /** The most characters that the platform takes in one message. */
  readonly maxLength?: number;
}

const slackChat = { channelId: "session", threadTs: "thread" } as const;

/** By `serverInfo.name`. */
const SERVERS = new Map<string | undefined, KnownServer>(
  Object.entries<KnownServer>({
    tgfmcp: {
      tools: [
        { name: "telegram_send_message", text: "text", args: { chatId: "session" } },
        { name: "telegram_reply_to_message", text: "text", args: { chatId: "session" }, free: ["messageId"] },
      ],
      format: "plain",
      maxLength: 4096,
    },
    slackxmcp: {
      tools: [
        { name: "slack_send_message", text: "text", args: slackChat },
        { name: "slack_reply_to_message", text: "text", args: slackChat },
      ],
      format: "slack",
      // Slack cuts a text of over 4,000 characters itself, in the middle of code if need be.
      maxLength: 4000,
    },
    wappmcp: {
      tools: [
        { name: "whatsapp_send_message", text: "text", args: { chatId: "session" } },
        // The message decides the chat, so it has to be the one that is being answered.
        {
          name: "whatsapp_reply_to_message",
          text: "text",
          args: { messageId: "thread", chatId: "session" },
          optional: ["chatId"],
        },
      ],
      format: "whatsapp",
      maxLength: 4096,
    },
  }),
);

/** Claude Code's plugins, whose names are too common to count without its capability. */
const PLUGINS = new Map<string | undefined, KnownServer>(
  Object.entries<KnownServer>({
    telegram: {
      tools: [],
      format: "plain",
      maxLength: 4096,
    },
    discord: { tools: [], format: "markdown", maxLength: 2000 },
    imessage: { tools: [], format: "plain" },
  }),
);

export function speaksClaude({ capabilities }: ServerView): boolean {
  return Boolean(valueAt(capabilities, ["experimental", CAPABILITY.claudeChannel]));
}

/** Before its handshake a server is known by the tools that it listed last time. */
export function knownServer(view: ServerView): KnownServer | undefined {
  const name = view.serverInfo?.name;
  if (name !== undefined) return SERVERS.get(name) ?? (speaksClaude(view) ? PLUGINS.get(name) : undefined);
  return [...SERVERS.values()].find(({ tools }) => view.tools.some((tool) => tool.name === tools[0]?.name));
}
