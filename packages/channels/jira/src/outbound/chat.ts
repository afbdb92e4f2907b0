import { type BlockChat, PermanentError, type ReplyPart, readUpload } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { fitsComment, toAdf } from "../adf/from-markdown.ts";
import type { JiraApi } from "../api.ts";
import { type Audience, addressOf, audienceOf, inServiceDesk, visibilityOf } from "../audience.ts";
import { commentsOf } from "../comments.ts";
import { getIssue, issueKey } from "../issue.ts";

export const MAX_FILE_BYTES = 100 * 2 ** 20;
/** The property that says which reply a comment is. */
const STAMP = "hooman.reply";
const STAMPS_CHECKED = 100;

const stampSchema = z.object({ key: z.literal(STAMP), value: z.object({ part: z.string() }) });
/** Only a comment's stamps, so that no reply waits for a hundred others' text to be converted. */
const stampsSchema = z
  .object({ properties: z.array(z.unknown()).default([]) })
  .transform(({ properties }) =>
    properties.flatMap((each) => stampSchema.safeParse(each).data?.value.part ?? []),
  );

async function latestStamps(api: JiraApi, issue: string): Promise<string[]> {
  const query = { orderBy: "-created", expand: "properties" };
  const stamps: string[][] = [];
  for await (const each of api.all(`issue/${issue}/comment`, query, "comments", stampsSchema))
    if (stamps.push(each) >= STAMPS_CHECKED) break;
  return stamps.flat();
}

/** How to speak on an issue. Nobody approves here: an issue's events are automated. */
export function jiraChat(api: JiraApi): BlockChat {
  return {
    interactive: false,
    format: "blocks",
    fits: fitsComment,
    chatOf: (session) => addressOf(session).issue,
    // Jira allows 20 writes to an issue in two seconds.
    intervalMs: () => 100,
    async send({ session, thread }, blocks, part) {
      const issue = keyOf(session);
      const named = audienceOf(thread);
      // Only the host's own reply is known to answer the audience that it names. A model can name any.
      const audience = part && named ? named : await narrowest(api, issue, named);
      const { visibility, properties } = visibilityOf(audience);
      const stamp = part ? [{ key: STAMP, value: { part: stampOf(part) } }] : [];
      const comment = { body: toAdf(blocks), visibility, properties: [...properties, ...stamp] };
      const posted = await api.send("POST", `issue/${issue}/comment`, comment);
      return { ids: [z.object({ id: z.string() }).parse(posted).id], ...audience };
    },
    // Jira may have taken a comment whose response was lost. Its stamp shows that.
    holds: async ({ session }, part) => (await latestStamps(api, keyOf(session))).includes(stampOf(part)),
    sendFile: async ({ session }, path) =>
      attach(api, keyOf(session), await readUpload(path, MAX_FILE_BYTES)),
  };
}

/** Whoever sees an issue sees its attachments, so none is added where some of the talk is not for everyone. */
export async function attach(api: JiraApi, issue: string, file: File): Promise<unknown> {
  const { internal, restrictions } = await limitsOn(api, issue);
  if (internal || restrictions.length > 0) {
    throw new PermanentError(
      "An attachment cannot be restricted, and this issue has internal or restricted comments.",
    );
  }
  return api.upload(issue, file);
}

function keyOf(session: string | undefined): string {
  const { data, error } = issueKey.safeParse(addressOf(session ?? "").issue);
  if (error) throw new PermanentError(z.prettifyError(error));
  return data;
}

async function limitsOn(api: JiraApi, issue: string): Promise<{ internal: boolean; restrictions: string[] }> {
  let internal = inServiceDesk((await getIssue(api, issue, ["project"])).fields);
  const restrictions = new Set<string>();
  for await (const { audience } of commentsOf(api, issue)) {
    internal ||= audience.internal;
    if (audience.restriction) restrictions.add(audience.restriction);
  }
  return { internal, restrictions: [...restrictions] };
}

/** A tool call may be answering any comment on the issue, so it is held to the limits of all of them. */
async function narrowest(api: JiraApi, issue: string, wanted: Audience | undefined): Promise<Audience> {
  const { internal, restrictions } = await limitsOn(api, issue);
  const restriction = wanted?.restriction ?? (restrictions.length === 1 ? restrictions[0] : undefined);
  if (restrictions.length > 0 && !restrictions.includes(restriction ?? "")) {
    throw new PermanentError(
      `This issue has restricted comments. Use the visibility ${restrictions.join(" or ")}.`,
    );
  }
  return { internal: internal || (wanted?.internal ?? false), restriction };
}

function stampOf({ replyId, index }: ReplyPart): string {
  return `${replyId}/${index}`;
}
