import { escapeMrkdwn } from "@hooman/channel-protocol/markdown";
import { type ChatAccess, PermanentError, readShortText } from "@hooman/channel-protocol/server";
import type { Caller } from "@hooman/core";
import * as z from "zod";
import type { Services } from "../inbound/event.ts";
import { contentOf, filesOf } from "../messages/content.ts";
import { downloadFile } from "../messages/files.ts";
import { type Message, messageSchema } from "../messages/schema.ts";
import { channelId, timestamp } from "../session.ts";

const SEARCHED_AT_ONCE = 1000;
const ENOUGH_MATCHES = 20;

export const cursor = z.string().optional().describe("From the previous result, for the next page");
export const paging = { limit: z.int().min(1).max(200).default(30), cursor };
const messages = { messages: z.array(messageSchema) };

export function addReadTools({ channel: slack, api, reader }: Services, access: ChatAccess): void {
  async function read(
    method: string,
    args: { channel: string },
    caller: Caller | undefined,
  ): Promise<object> {
    await access.check(caller, "read", args.channel);
    const page = await api.call(method, args, messages);
    return { ...page, messages: await reader.summaries(page.messages) };
  }

  slack.tool({
    name: "get_history",
    description: "Reads a channel's or a DM's messages, newest first, without the replies in threads.",
    input: { channel: channelId, oldest: timestamp.optional(), latest: timestamp.optional(), ...paging },
    effect: "reads",
    call: (args, { caller }) => read("conversations.history", args, caller),
  });

  slack.tool({
    name: "get_thread",
    description: "Reads a thread, oldest first.",
    input: { channel: channelId, ts: timestamp.describe("The ts of the thread's first message"), ...paging },
    effect: "reads",
    call: (args, { caller }) => read("conversations.replies", args, caller),
  });

  // Slack's own search needs a person's token, which would open that person's DMs to every conversation.
  slack.tool({
    name: "search_messages",
    description:
      "Finds the messages of one channel that hold every word of the query, newest first. Replies in " +
      "threads are not searched. Pass the cursor back to search further into the past.",
    input: { channel: channelId, query: z.string().trim().min(1), cursor },
    effect: "reads",
    async call({ channel, query, cursor }, { caller }) {
      await access.check(caller, "read", channel);
      const words = query.toLowerCase().split(/\s+/).map(escapeMrkdwn);
      const matches = (message: Message): boolean => {
        const content = contentOf(message).toLowerCase();
        return words.every((word) => content.includes(word));
      };
      const found = [];
      let searched = 0;
      do {
        const page = await api.call("conversations.history", { channel, cursor, limit: 200 }, messages);
        found.push(...page.messages.filter(matches));
        searched += page.messages.length;
        cursor = page.cursor;
      } while (cursor && searched < SEARCHED_AT_ONCE && found.length < ENOUGH_MATCHES);
      return { messages: await reader.summaries(found), searched, cursor };
    },
  });

  slack.tool({
    name: "get_file",
    description: "Downloads a file of an earlier message. Returns its path, and its text if it is short.",
    input: {
      channel: channelId,
      ts: timestamp.describe("The message's ts"),
      id: z.string().describe("The file's id"),
    },
    effect: "reads",
    async call({ channel, ts, id }, { caller }) {
      await access.check(caller, "read", channel);
      // The file is taken from its message, since an id alone could name one from any chat.
      const args = { channel, ts, oldest: ts, latest: ts, inclusive: true };
      const page = await api.call("conversations.replies", args, messages);
      const file = page.messages.flatMap(filesOf).find((each) => each.id === id);
      if (!file) throw new PermanentError(`That message has no file ${id}.`);
      const path = await downloadFile(slack, api, file);
      return { path, text: await readShortText(path) };
    },
  });
}
