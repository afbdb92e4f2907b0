import {
  type Environment,
  listVariable,
  PermanentError,
  portVariable,
  readEnvironment,
  setupHints,
  urlVariable,
  webhookSettings,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { Site } from "./api.ts";
import { splitOrder } from "./jql.ts";

const text = () => z.string().optional();
/** It may be pasted as the address of the person's profile. Letters alone are a name. */
const accountId = z
  .string()
  .transform((typed) => typed.replace(/^https:.*\/people\/|[?#].*$/g, "").replace(/%3A/gi, ":"))
  .refine(
    (id) => /^[\w:*-]+$/.test(id) && !/^[a-z_]+$/i.test(id),
    "expected account ids, not names or addresses. An id ends the address of a profile.",
  );

export const variables = {
  JIRA_HOST: z
    .string()
    .transform((host) => (host.includes("://") ? host : `https://${host}`))
    .pipe(urlVariable() as z.ZodType<string, string>)
    // What people paste is often a page of the site, or the API's own address.
    .transform((url) => url.replace(/(?<=\.atlassian\.net)[/?#].*$|\/rest\/api\/\w+$/, ""))
    .describe("Give its address, such as example.atlassian.net.")
    .register(setupHints, { ask: "Your site" }),
  JIRA_EMAIL: text().register(setupHints, { ask: "The email address of the account that the agent uses" }),
  JIRA_API_TOKEN: text().register(setupHints, { ask: "That account's API token", secret: true }),
  JIRA_ACCESS_TOKEN: text().register(setupHints, { secret: true }),
  JIRA_JQL: text().register(setupHints, {
    ask: "Which issues to follow, such as project = OPS. Leave it empty for tools only",
    optional: true,
  }),
  JIRA_POLL_SECONDS: z.coerce.number().positive().max(3600).optional(),
  JIRA_ALLOW: listVariable(accountId).register(setupHints, {
    ask: "The account ids that may start a turn, with commas between them",
    optional: true,
  }),
  JIRA_SHARED: listVariable(
    z
      .string()
      .toUpperCase()
      .regex(/^([A-Z][A-Z0-9_]*|\*)$/, "expected project keys such as OPS, or *"),
  ),
  JIRA_WEBHOOK_SECRET: text().register(setupHints, { secret: true }),
  JIRA_WEBHOOK_PORT: portVariable().optional(),
  JIRA_WEBHOOK_HOST: text(),
};

export function readSettings(env: Environment) {
  const given = readEnvironment(env, variables, { complete: true });
  const webhook = webhookSettings(given, "JIRA_WEBHOOK", 8789);
  if ((given.JIRA_JQL || webhook) && given.JIRA_ALLOW.length === 0) {
    throw new PermanentError(
      "JIRA_ALLOW is not set. List the account ids that may start a turn, or * for everyone who can write to these issues.",
    );
  }
  if (!given.JIRA_JQL && (given.JIRA_POLL_SECONDS || (given.JIRA_ALLOW.length > 0 && !webhook))) {
    const idle = given.JIRA_POLL_SECONDS ? "JIRA_POLL_SECONDS" : "JIRA_ALLOW";
    throw new PermanentError(
      `${idle} has no effect without JIRA_JQL. Say which issues to watch, such as project = OPS, or remove it.`,
    );
  }
  return {
    site: {
      url: given.JIRA_HOST,
      ...credentials(given.JIRA_EMAIL, given.JIRA_API_TOKEN, given.JIRA_ACCESS_TOKEN),
    },
    allow: given.JIRA_ALLOW,
    shared: given.JIRA_SHARED,
    jql: given.JIRA_JQL && withoutOrder(given.JIRA_JQL),
    pollMs: (given.JIRA_POLL_SECONDS ?? 30) * 1000,
    webhook,
  };
}

function credentials(email?: string, apiToken?: string, accessToken?: string): Omit<Site, "url"> {
  if (email && apiToken) {
    if (accessToken)
      throw new PermanentError("JIRA_ACCESS_TOKEN has no effect beside JIRA_API_TOKEN. Remove one of them.");
    return {
      authorization: `Basic ${Buffer.from(`${email}:${apiToken}`).toString("base64")}`,
      renewal: "Check JIRA_EMAIL, and put a current token in JIRA_API_TOKEN: they expire within a year.",
    };
  }
  if (accessToken) {
    return { authorization: `Bearer ${accessToken}`, renewal: "Put a current token in JIRA_ACCESS_TOKEN." };
  }
  throw new PermanentError("Set JIRA_EMAIL and JIRA_API_TOKEN, or else JIRA_ACCESS_TOKEN.");
}

/** A filter that was copied from Jira ends in ORDER BY, which cannot stand inside brackets. */
function withoutOrder(jql: string): string {
  const filter = splitOrder(jql).condition;
  if (!filter) throw new PermanentError("JIRA_JQL needs a condition, such as: project = OPS");
  return filter;
}
