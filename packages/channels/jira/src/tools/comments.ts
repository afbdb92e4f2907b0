import {
  type Channel,
  PermanentError,
  readShortText,
  uploadInput,
  uploadOf,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { attachmentSchema, attachmentsOf, downloadAttachment } from "../attachments.ts";
import { restrictionSchema, threadOf } from "../audience.ts";
import { commentSchema, NEWEST_FIRST } from "../comments.ts";
import { getIssue, issueKey } from "../issue.ts";
import { attach, MAX_FILE_BYTES } from "../outbound/chat.ts";
import type { AccessOf } from "./access.ts";
import { pageQuery, paging } from "./paging.ts";

export function addCommentTools(channel: Channel, api: JiraApi, accessOf: AccessOf): void {
  channel.tool({
    name: "list_comments",
    description: "Reads an issue's comments, newest first.",
    input: { issue: issueKey, ...paging },
    effect: "reads",
    async call({ issue, ...page }, context) {
      const access = accessOf(context);
      await access.checkIssue(issue);
      const query = { ...NEWEST_FIRST, ...pageQuery(page) };
      const { items, next } = await api.page(`issue/${issue}/comment`, query, "comments", commentSchema);
      const comments = items
        .filter(({ audience }) => access.allowsComment(issue, audience))
        .map(({ id, author, created, body, audience }) => ({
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
    async call({ issue, text, visibility }, context) {
      await accessOf(context).checkIssue(issue);
      return { posted: await channel.say({ session: issue, thread: visibility }, text) };
    },
  });

  channel.tool({
    name: "get_attachment",
    description:
      "Downloads an attachment that get_issue lists. Returns its path, and its text if it is short.",
    input: {
      id: z.string().regex(/^\d+$/, "expected an attachment's id"),
      issue: issueKey.optional().describe("The issue that has it"),
    },
    effect: "reads",
    async call({ id, issue: named }, context) {
      const access = accessOf(context);
      // An id alone does not say which issue an attachment is on.
      if (!access.operator) {
        const issue = named ?? access.ownIssue;
        if (!issue) throw new PermanentError("Name the issue that has the attachment.");
        await access.checkIssue(issue);
        const listed = attachmentsOf(await getIssue(api, issue, ["attachment"])).find(
          (each) => each.id === id,
        );
        // A customer does not see the files of internal notes, and nothing tells those from the others.
        const hidden = access.customer && listed?.author?.accountId !== context.caller?.origin?.user;
        if (!listed || hidden)
          throw new PermanentError(`${issue} has no attachment ${id} that can be shown here.`);
      }
      const attachment = await api.get(`attachment/${id}`, {}, attachmentSchema);
      const path = await downloadAttachment(channel, api, attachment);
      return { ...attachment, path, text: await readShortText(path) };
    },
  });

  channel.tool({
    name: "add_attachment",
    description: "Attaches a file to an issue, unless it is on a service desk or has restricted comments.",
    input: { issue: issueKey, ...uploadInput() },
    effect: "adds",
    async call({ issue, ...source }, context) {
      await accessOf(context).checkIssue(issue);
      const file = await uploadOf(channel, source, MAX_FILE_BYTES);
      return z.array(attachmentSchema).parse(await attach(api, issue, file));
    },
  });
}
