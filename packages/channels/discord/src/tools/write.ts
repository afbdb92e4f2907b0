import { parseMarkdown } from "@hooman/channel-protocol/markdown";
import * as z from "zod";
import { TO_READ } from "../api/permissions.ts";
import { contentOf, fits, MAX_LENGTH } from "../outbound/content.ts";
import type { Poster } from "../outbound/poster.ts";
import type { Services } from "../services.ts";
import { chat_id, id, type Reach } from "./reach.ts";

const text = z.string().trim().min(1).describe("Markdown. Nothing in it notifies anybody.");
const emoji = z
  .string()
  .regex(/^(\w{2,32}:\d+|[\p{Emoji}\p{Emoji_Component}]{1,32})$/u, "expected the emoji itself, or NAME:ID")
  .describe("The emoji itself, such as 👍, or NAME:ID for a server's own");

export function addWriteTools({ channel, rest, setup }: Services, reach: Reach, poster: Poster): void {
  channel.tool({
    name: "send_message",
    description:
      "Posts to a Discord channel, thread or person. A long text is split. Returns the ids of the messages.",
    input: {
      chat_id,
      text,
      files: z.array(z.string()).max(10).optional().describe("Paths of files to attach"),
    },
    effect: "adds",
    posts: { text: "text", args: { chat_id: "session" } },
    async call({ chat_id, text, files = [] }, { caller }) {
      const place = await reach.open(caller, "post", chat_id);
      const paths = await Promise.all(files.map((path) => channel.sendableFile(path)));
      const ids = await channel.say({ session: place.session }, text, paths);
      await reach.notePosts(caller, place, ids);
      return { message_ids: ids };
    },
  });

  channel.tool({
    name: "edit_message",
    description: "Replaces the text of a message that the bot sent.",
    input: { chat_id, message_id: id, text: text.max(MAX_LENGTH) },
    effect: "changes",
    idempotent: true,
    async call({ chat_id, message_id, text }, { caller }) {
      const { session } = await reach.open(caller, "post", chat_id, message_id);
      const blocks = parseMarkdown(text);
      if (!fits(blocks)) throw new Error("The text is too long for one message. Send it as a new one.");
      await channel.paced({ session }, () => poster.edit({ session }, message_id, contentOf(blocks)));
    },
  });

  channel.tool({
    name: "delete_message",
    description: "Deletes a message that the bot sent. Another's takes the permission Manage Messages.",
    input: { chat_id, message_id: id },
    effect: "changes",
    idempotent: true,
    async call({ chat_id, message_id }, { caller }) {
      const { session } = await reach.open(caller, "post", chat_id, message_id);
      await channel.paced({ session }, () => poster.delete({ session }, message_id));
    },
  });

  channel.tool({
    name: "react",
    description: "Adds an emoji reaction to a message.",
    input: { chat_id, message_id: id, emoji },
    effect: "adds",
    idempotent: true,
    async call({ chat_id, message_id, emoji }, { caller }) {
      const place = await reach.open(caller, "post", chat_id);
      const route =
        `/channels/${place.id}/messages/${message_id}/reactions/${encodeURIComponent(emoji)}/@me` as const;
      await channel
        .paced({ session: place.session }, () => rest.call("PUT", route))
        .catch(setup.explain(place, [...TO_READ, "Add Reactions"]));
    },
  });
}
