import {
  type HttpRequest,
  type HttpResponse,
  PermanentError,
  parseBody,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { inServiceDesk } from "../audience.ts";
import { type Comment, commentSchema } from "../comments.ts";
import { type Account, accountSchema, getIssue, type Issue, issueKey, searchIssues } from "../issue.ts";
import {
  type Activity,
  changeSchema,
  fromChange,
  fromComment,
  fromCreation,
  fromEdit,
  WATCHED_FIELDS,
} from "./activity.ts";
import type { Watcher } from "./poll.ts";

/** The inbox remembers for longer than this, so a replayed webhook is dropped either here or there. */
const OLDEST_MS = 24 * 60 * 60 * 1000;

const numericId = z.coerce.string().regex(/^\d+$/);
const anyAccount = accountSchema.optional().catch(undefined);
const payloadSchema = z.object({
  webhookEvent: z.string(),
  timestamp: z.number().optional(),
  user: anyAccount,
  issue: z.object({ id: numericId, key: issueKey }).nullish(),
  comment: z.looseObject({ id: numericId, author: anyAccount }).nullish(),
  changelog: changeSchema.pick({ id: true, items: true }).optional().catch(undefined),
});
type Payload = z.output<typeof payloadSchema> & { timestamp: number };

/** Answers Jira with 200 once the event is on disk. It counts only if our account can see the issue. */
export async function answerWebhook(
  request: HttpRequest,
  watch: Watcher,
  { secret, self }: { secret: string; self: Account },
): Promise<HttpResponse> {
  const advice = "JIRA_WEBHOOK_SECRET must be the secret that the webhook has in Jira.";
  if (!watch.health.checkSignature(request, "x-hub-signature", secret, advice)) {
    return { status: 401, body: `Bad signature. ${advice}` };
  }
  const body = parseBody(request, payloadSchema);
  if (!body) return { status: 400, body: "This is not a Jira webhook." };
  const now = watch.api.clock.now();
  const payload = { ...body, timestamp: body.timestamp ?? now };
  const { timestamp, issue: named } = payload;
  if (!named || !isByOthers(payload, self) || timestamp < now - OLDEST_MS) return { status: 200 };
  try {
    const issue = await findWatched(watch, named);
    if (issue) await watch.receive(issue, await activitiesIn(watch.api, issue, payload));
    watch.health.recover("api");
  } catch (error) {
    if (!(error instanceof PermanentError)) throw error;
    // The issue is deleted, or hidden from our account. Jira's retries would change nothing.
    watch.channel.log(`${named.key}: ${error.message}`);
  }
  return { status: 200 };
}

/** Jira also sends webhooks for our own actions. Dropping those here saves a request each. */
function isByOthers({ webhookEvent, user, comment, changelog }: Payload, self: Account): boolean {
  if (/^comment_(created|updated)$/.test(webhookEvent)) return comment?.author?.accountId !== self.accountId;
  if (webhookEvent === "jira:issue_updated")
    return changelog !== undefined && user?.accountId !== self.accountId;
  return webhookEvent === "jira:issue_created";
}

async function findWatched(
  { api, jql }: Watcher,
  { id, key }: Pick<Issue, "id" | "key">,
): Promise<Issue | undefined> {
  if (!jql) return getIssue(api, key, WATCHED_FIELDS);
  const search = { jql: `(${jql}) AND id = ${id}`, fields: WATCHED_FIELDS, reconcileIssues: [Number(id)] };
  return (await searchIssues(api, search)).issues.find((issue) => issue.id === id);
}

async function activitiesIn(api: JiraApi, issue: Issue, payload: Payload): Promise<Activity[]> {
  const { webhookEvent, timestamp, user, comment, changelog } = payload;
  if (webhookEvent === "jira:issue_created") {
    const created = fromCreation(issue);
    return [{ ...created, author: created.author ?? user }];
  }
  if (webhookEvent === "jira:issue_updated")
    return changelog ? fromChange(issue, { ...changelog, author: user, created: timestamp }) : [];
  const read =
    comment && (await readComment(api, issue, { created: new Date(timestamp).toJSON(), ...comment }));
  if (!read) return [];
  return webhookEvent === "comment_updated" ? fromEdit(issue, read) : [fromComment(issue, read)];
}

/**
 * Prefers the API's copy of a comment. A webhook can arrive before the API has it, and then the webhook's copy is
 * used, unless it is restricted: our account may not be allowed to read it.
 */
async function readComment(
  api: JiraApi,
  issue: Issue,
  sent: { id: string; created: string },
): Promise<Comment | undefined> {
  try {
    return await api.get(`issue/${issue.key}/comment/${sent.id}`, { expand: "properties" }, commentSchema);
  } catch (error) {
    if (!(error instanceof PermanentError)) throw error;
    const copy = commentSchema.safeParse(sent).data;
    if (!copy || copy.audience.restriction) return undefined;
    // A webhook can call an internal note public, so only a customer's own comment is taken to be.
    const unsure = inServiceDesk(issue.fields) && copy.author?.accountType !== "customer";
    return unsure ? { ...copy, audience: { ...copy.audience, internal: true } } : copy;
  }
}
