import { listVariable, setupHints, urlVariable } from "@hooman/channel-protocol/server";
import * as z from "zod";

export const variables = {
  SLACK_BOT_TOKEN: z
    .string()
    .regex(/^(xoxe\.)?xoxb-\S+$/, "expected the Bot User OAuth Token, which starts with xoxb-")
    .describe("Copy it from the app's OAuth & Permissions page.")
    .register(setupHints, { ask: "The app's Bot User OAuth Token (xoxb-…)", secret: true }),
  SLACK_APP_TOKEN: z
    .string()
    .regex(/^xapp-\S+$/, "expected an app-level token, which starts with xapp-")
    .describe("Make one with the scope connections:write on the app's Basic Information page.")
    .register(setupHints, { ask: "An app-level token (xapp-…)", secret: true }),
  SLACK_ALLOW: listVariable(
    z
      .string()
      .regex(
        /^([CDGUW][A-Z0-9]+|\*)$/,
        "expected user or channel ids such as U024BE7LH, not names or user groups. A profile's menu has Copy member ID. Bots go in SLACK_BOTS.",
      ),
  ),
  SLACK_BOTS: listVariable(
    z
      .string()
      .regex(
        /^([ABUW]|Wf)[A-Z0-9]+$/,
        "expected the id of a bot (B…), an app (A…), a workflow (Wf…) or a bot's user (U…), not a name",
      ),
  ),
  SLACK_SHARED: listVariable(
    z.string().regex(/^[CG][A-Z0-9]+$/, "expected channel ids such as C024BE91L, not names"),
  ),
  SLACK_API_URL: urlVariable().default("https://slack.com/api"),
};
