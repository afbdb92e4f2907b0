import { readFile } from "node:fs/promises";
import { type Channel, uploadInput, uploadOf } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { restrictionSchema, threadOf } from "../audience.ts";
import { commentSchema } from "../comments.ts";
import { issueKey } from "../issue.ts";
import { attach, MAX_FILE_BYTES } from "../outbound/chat.ts";
import { pageQuery, paging } from "./paging.ts";

const LONGEST_INLINE_BYTES = 50_000;

const attachmentSchema = z.object({
  id: z.coerce.string(),
  filename: z.string(),
  mimeType: z.string().default(""),
  size: z.number(),
});

export function addCommentTools(channel: Channel, api: JiraApi): void {
  channel.tool({
    name: "list_comments",
    description: "Reads an issue's comments, newest first.",
    input: { issue: issueKey, ...paging },
    effect: "reads",
    async call({ issue, ...page }) {
      const query = { orderBy: "-created", ...pageQuery(page) };
      const { items, next } = await api.page(`issue/${issue}/comment`, query, "comments", commentSchema);
      const comments = items.map(({ id, author, created, body, audience }) => ({
        id,
        author: author?.displayName,
        created: new Date(created).toISOString(),
        visible_to: threadOf(audience),
        text: body,
      }));
      return { comments, next };
    },
  });

  channel.tool({
    name: "add_comment",
    description:
      "Comments on an issue. If the issue has restricted comments, so is this one. On a service desk it is an " +
      "internal note. Your answer to a Jira event becomes a comment without this tool.",
    input: {
      issue: issueKey,
      text: z.string().trim().min(1).describe("Markdown"),
      visibility: restrictionSchema.optional().describe("Such as role:Developers or group:security"),
    },
    effect: "adds",
    posts: { text: "text", args: { issue: "session" } },
    call: async ({ issue, text, visibility }) => ({
      posted: await channel.say({ session: issue, thread: visibility }, text),
    }),
  });

  channel.tool({
    name: "get_attachment",
    description:
      "Downloads an attachment that get_issue lists. Returns its path, and its text if it is short.",
    input: { id: z.string().regex(/^\d+$/, "expected an attachment's id") },
    effect: "reads",
    async call({ id }) {
      const attachment = await api.get(`attachment/${id}`, {}, attachmentSchema);
      const path = await channel.download(await api.download(id), {
        name: attachment.filename,
        maxBytes: MAX_FILE_BYTES,
      });
      const inline =
        attachment.size <= LONGEST_INLINE_BYTES && /^text\/|json|xml|yaml/.test(attachment.mimeType);
      return { ...attachment, path, text: inline ? await readFile(path, "utf8") : undefined };
    },
  });

  channel.tool({
    name: "add_attachment",
    description: "Attaches a file to an issue, unless it is on a service desk or has restricted comments.",
    input: { issue: issueKey, ...uploadInput() },
    effect: "adds",
    call: async ({ issue, ...source }) =>
      z
        .array(attachmentSchema)
        .parse(await attach(api, issue, await uploadOf(channel, source, MAX_FILE_BYTES))),
  });
}
