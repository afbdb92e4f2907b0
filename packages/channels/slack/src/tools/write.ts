import { parseMarkdown } from "@hooman/channel-protocol/markdown";
import { type Channel, type ChatAccess, uploadInput, uploadOf } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { ignoreErrors, type SlackApi } from "../api.ts";
import { MAX_FILE_BYTES } from "../outbound/chat.ts";
import { fits, MAX_LENGTH, richText } from "../outbound/rich-text.ts";
import { addressOf, channelId, timestamp } from "../session.ts";

const to = z
  .string()
  .regex(/^[CDGUW][A-Z0-9]+(:\d+\.\d+)?$/, "expected an id, not a name")
  .describe(
    "A channel id, a user id, or for a thread CHANNEL:THREAD_TS. A message's session is one of these.",
  );
const message = { channel: channelId, ts: timestamp };
const markdown = z.string().trim().min(1).describe("Markdown. Nothing in it mentions anybody.");

const postsSchema = z.array(z.object({ ts: z.string() }).optional());

export function addWriteTools(slack: Channel, api: SlackApi, access: ChatAccess): void {
  const inChannel = <T>(session: string, call: () => Promise<T>): Promise<T> =>
    slack.paced({ session }, call);

  slack.tool({
    name: "send_message",
    description: "Posts to a channel, a thread or a person.",
    input: { to, text: markdown },
    effect: "adds",
    posts: { text: "text", args: { to: "session" } },
    async call({ to, text }, { caller }) {
      await access.check(caller, "post", to);
      const posted = await slack.say({ session: to }, text);
      await access.notePosts(
        caller,
        to,
        postsSchema.parse(posted).map((post) => post?.ts),
      );
      return { posted };
    },
  });

  slack.tool({
    name: "edit_message",
    description: "Replaces the text of one of the app's own messages.",
    input: { ...message, text: markdown.max(MAX_LENGTH) },
    effect: "changes",
    idempotent: true,
    async call({ channel, ts, text }, { caller }) {
      await access.checkChange(caller, channel, ts);
      const blocks = parseMarkdown(text);
      if (!fits(blocks)) throw new Error("The text is too long for one message. Send it as a new one.");
      await inChannel(channel, () => api.call("chat.update", { channel, ts, ...richText(blocks) }));
    },
  });

  slack.tool({
    name: "delete_message",
    description: "Deletes one of the app's own messages.",
    input: message,
    effect: "changes",
    idempotent: true,
    async call(args, { caller }) {
      await access.checkChange(caller, args.channel, args.ts);
      await inChannel(args.channel, () => api.call("chat.delete", args));
    },
  });

  slack.tool({
    name: "react",
    description: "Adds an emoji reaction to a message.",
    input: { ...message, emoji: z.string().min(1).describe("Its name, such as thumbsup") },
    effect: "adds",
    idempotent: true,
    async call({ channel, ts, emoji }, { caller }) {
      await access.check(caller, "post", channel);
      const args = { channel, timestamp: ts, name: emoji.replace(/^:|:$/g, "") };
      await inChannel(channel, () => api.call("reactions.add", args).catch(ignoreErrors(/already_reacted/)));
    },
  });

  slack.tool({
    name: "upload_file",
    description: "Posts a file to a channel or a thread.",
    input: { to, ...uploadInput() },
    effect: "adds",
    async call({ to, ...source }, { caller }) {
      await access.check(caller, "post", to);
      const file = await uploadOf(slack, source, MAX_FILE_BYTES);
      return { file: await inChannel(to, () => api.upload(file, addressOf({ session: to }))) };
    },
  });
}
