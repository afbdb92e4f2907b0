// The channel's answer to `initialize`, which depends on the host's capabilities.
import * as z from "zod";
import { CAPABILITY } from "../../vocabulary.ts";
import type { Meta } from "../../wire-to-server.ts";
import type { ChannelOptions } from "../options.ts";
import type { ChatOf } from "../outbound/chat.ts";
import type { Tool } from "../tools.ts";
import type { Host } from "./host.ts";

const REPLY_INSTRUCTIONS =
  "The sender of a message from this channel sees nothing that you write, except through the reply tool. " +
  "Call it with the message's chat_id, which some hosts show as its session.";

export function needsReplyTool(
  host: Host,
  { chat, pushes = true }: ChannelOptions<ChatOf<unknown>>,
): boolean {
  return chat !== undefined && pushes && host.listens && !host.has(CAPABILITY.reply);
}

export function initializeResult(
  host: Host,
  options: ChannelOptions<ChatOf<unknown>>,
  tools: readonly Tool[],
  pairs: boolean,
): object {
  const { name, version = "0.0.0", chat, returns, pushes = true, instructions } = options;
  const interactive = chat !== undefined && chat.interactive !== false;
  const claude = host.dialect === "claude";
  const offered = Object.entries({
    [CAPABILITY.channel]: !claude,
    [CAPABILITY.ack]: !claude,
    [CAPABILITY.status]: !claude,
    [CAPABILITY.permission]: !claude && interactive,
    [CAPABILITY.ask]: !claude && interactive,
    [CAPABILITY.return]: returns,
    [CAPABILITY.pair]: pairs,
    [CAPABILITY.claudeChannel]: claude,
    [CAPABILITY.claudePermission]: claude && interactive,
  });
  const poster = tools.find(({ posts }) => posts);
  const experimental = {
    ...Object.fromEntries(offered.flatMap(([capability, on]) => (on ? [[capability, {}]] : []))),
    [CAPABILITY.reply]: chat && { tool: poster && { name: poster.name, ...poster.posts } },
    [CAPABILITY.user]: { path: "meta.user" },
    [CAPABILITY.session]: { path: "meta.session" },
    [CAPABILITY.thread]: { path: "meta.thread" },
  };
  // A Hooman host tells a channel who calls its tools, and any other server only if it asks.
  const toolsOnly = host.has(CAPABILITY.channel) ? { [CAPABILITY.caller]: {} } : undefined;
  const advice = [instructions, needsReplyTool(host, options) && REPLY_INSTRUCTIONS].filter(Boolean);
  return {
    serverInfo: { name, version },
    capabilities: {
      tools: tools.length > 0 ? {} : undefined,
      experimental: pushes ? experimental : toolsOnly,
    },
    instructions: advice.join("\n\n") || undefined,
  };
}

const replyInput = {
  chat_id: z.string().describe("The chat_id or session of the message that you answer"),
  text: z.string().describe("Markdown"),
  thread: z.string().optional().describe("The thread of that message, if it has one"),
  files: z.array(z.string()).optional().describe("Paths of files to attach"),
};

interface Replier {
  checkReach(session: string): Promise<void>;
  sendableFile(path: string): Promise<string>;
  say(to: Meta, text: string, attachments: readonly string[]): Promise<unknown>;
}

/** How a model answers on a host that does not deliver replies itself. */
export function replyTool(channel: Replier): Tool<typeof replyInput> {
  return {
    name: "reply",
    description: "Sends a message to a chat of this channel.",
    input: replyInput,
    effect: "adds",
    async call({ chat_id: session, text, thread, files = [] }) {
      await channel.checkReach(session);
      const attachments = await Promise.all(files.map((path) => channel.sendableFile(path)));
      await channel.say({ session, thread }, text, attachments);
      return "Sent.";
    },
  };
}
