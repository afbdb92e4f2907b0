import { escapeMrkdwn } from "@hooman/channel-protocol/markdown";
import { type Channel, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { SlackApi } from "../api.ts";
import { CONVERSATION_TYPES } from "../inbound/backlog.ts";
import { type Reader, userSchema } from "../messages/reader.ts";
import { messageSchema } from "../messages/schema.ts";
import { channelId, timestamp } from "../session.ts";

const SEARCHED_AT_ONCE = 1000;
const ENOUGH_MATCHES = 20;

const cursor = z.string().optional().describe("From the previous result, for the next page");
const paging = { limit: z.int().min(1).max(200).default(30), cursor };
const messages = { messages: z.array(messageSchema) };
const conversationSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  user: z.string().optional(),
  is_im: z.boolean().optional(),
  is_private: z.boolean().optional(),
});

export function addReadTools(slack: Channel, api: SlackApi, reader: Reader): void {
  async function read(method: string, args: { channel: string }): Promise<object> {
    await slack.checkReach(args.channel);
    const page = await api.call(method, args, messages);
    return { ...page, messages: await reader.summaries(page.messages) };
  }

  slack.tool({
    name: "get_history",
    description: "Reads a channel's or a DM's messages, newest first, without the replies in threads.",
    input: { channel: channelId, oldest: timestamp.optional(), latest: timestamp.optional(), ...paging },
    effect: "reads",
    call: (args) => read("conversations.history", args),
  });

  slack.tool({
    name: "get_thread",
    description: "Reads a thread, oldest first.",
    input: { channel: channelId, ts: timestamp.describe("The ts of the thread's first message"), ...paging },
    effect: "reads",
    call: (args) => read("conversations.replies", args),
  });

  // Slack's own search needs a person's token, which would open that person's DMs to every conversation.
  slack.tool({
    name: "search_messages",
    description:
      "Finds the messages of one channel that hold every word of the query, newest first. Replies in " +
      "threads are not searched. Pass the cursor back to search further into the past.",
    input: { channel: channelId, query: z.string().trim().min(1), cursor },
    effect: "reads",
    async call({ channel, query, cursor }) {
      await slack.checkReach(channel);
      const words = query.toLowerCase().split(/\s+/).map(escapeMrkdwn);
      const found = [];
      let searched = 0;
      do {
        const page = await api.call("conversations.history", { channel, cursor, limit: 200 }, messages);
        found.push(
          ...page.messages.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word))),
        );
        searched += page.messages.length;
        cursor = page.cursor;
      } while (cursor && searched < SEARCHED_AT_ONCE && found.length < ENOUGH_MATCHES);
      return { messages: await reader.summaries(found), searched, cursor };
    },
  });

  slack.tool({
    name: "list_channels",
    description: "Lists the channels and DMs that these tools can reach.",
    input: { cursor },
    effect: "reads",
    async call(args) {
      const filter = { types: CONVERSATION_TYPES, exclude_archived: true, limit: 200 };
      const page = await api.call(
        "users.conversations",
        { ...args, ...filter },
        { channels: z.array(conversationSchema) },
      );
      const reached = await Promise.all(
        page.channels.map(({ id }) => slack.checkReach(id).then(() => true, outOfReach)),
      );
      return { ...page, channels: page.channels.filter((_, index) => reached[index]) };
    },
  });

  slack.tool({
    name: "list_members",
    description: "Lists the user ids of a channel's members.",
    input: { channel: channelId, ...paging },
    effect: "reads",
    async call(args) {
      await slack.checkReach(args.channel);
      return api.call("conversations.members", args, { members: z.array(z.string()) });
    },
  });

  slack.tool({
    name: "list_users",
    description: "Lists the people in the workspace, or with user, describes one.",
    input: { user: z.string().optional().describe("A user id"), ...paging },
    effect: "reads",
    call: ({ user, ...args }) =>
      user
        ? api.call("users.info", { user }, { user: userSchema })
        : api.call("users.list", args, { members: z.array(userSchema) }),
  });
}

function outOfReach(error: unknown): false {
  if (error instanceof PermanentError) return false;
  throw error;
}
