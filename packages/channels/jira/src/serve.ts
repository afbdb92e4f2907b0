import { Channel, Health, receiveHttp, type Serve } from "@hooman/channel-protocol/server";
import { JiraApi } from "./api.ts";
import { openIntake } from "./inbound/intake.ts";
import { poll } from "./inbound/poll.ts";
import { answerWebhook } from "./inbound/webhook.ts";
import { accountSchema } from "./issue.ts";
import { jiraChat } from "./outbound/chat.ts";
import { readSettings } from "./settings.ts";
import { Access } from "./tools/access.ts";
import { addCommentTools } from "./tools/comments.ts";
import { addIssueTools } from "./tools/issues.ts";
import { addSiteTools } from "./tools/site.ts";
import { addWorkflowTools } from "./tools/workflow.ts";

/** A webhook carries the whole issue. */
const MAX_WEBHOOK_BYTES = 25 * 2 ** 20;

const INSTRUCTIONS =
  "Each Jira issue is a conversation, and your answer to an event becomes a comment on it. Answer NO_REPLY " +
  "if there is nothing to add.";

/** Runs the Jira channel on stdio until its host has gone. With no filter and no webhook, it only serves tools. */
export const serve: Serve = async (env, stdio) => {
  const { site, allow, shared, jql, pollMs, webhook } = readSettings(env);
  const pushes = Boolean(jql || webhook);
  const api = new JiraApi(site);
  const channel = new Channel({
    name: "jira",
    env,
    stdio,
    secrets: site.authorization.split(" ").slice(1),
    pushes,
    instructions: pushes ? INSTRUCTIONS : undefined,
    chat: jiraChat(api),
    admission: { allow, pairing: false },
  });
  for (const addTools of [addIssueTools, addWorkflowTools, addCommentTools, addSiteTools])
    addTools(channel, api, ({ caller }) => new Access(api, shared, caller));
  const health = new Health(channel);
  const watch = { channel, api, health, jql, receive: openIntake(channel, api, allow) };

  await channel.run(async (signal) => {
    const self = await api.get("myself", {}, accountSchema);
    health.account = self.displayName;
    if (webhook) {
      const onError = (error: unknown): void => health.fail("api", "down", error);
      const { secret, ...address } = webhook;
      const options = { ...address, maxBytes: MAX_WEBHOOK_BYTES, signal, onError };
      await receiveHttp(options, (request) => answerWebhook(request, watch, { secret, self }));
    }
    if (jql) await poll(watch, pollMs);
    else health.recover();
  });
};
