import { cron } from "@hooman/channel-cron/description";
import { discord } from "@hooman/channel-discord/description";
import { email } from "@hooman/channel-email/description";
import { github } from "@hooman/channel-github/description";
import { jira } from "@hooman/channel-jira/description";
import type { ChannelDescription } from "@hooman/channel-protocol/server";
import { slack } from "@hooman/channel-slack/description";
import { telegram } from "@hooman/channel-telegram/description";
import { webhook } from "@hooman/channel-webhook/description";
import { whatsapp } from "@hooman/channel-whatsapp/description";

/** The servers that `{"channel": NAME}` can name, in the order in which `init` offers them. */
export const CHANNELS: readonly ChannelDescription[] = [
  telegram,
  slack,
  discord,
  email,
  jira,
  github,
  whatsapp,
  cron,
  webhook,
];

export const CHANNEL_NAMES: readonly string[] = CHANNELS.map(({ name }) => name);
