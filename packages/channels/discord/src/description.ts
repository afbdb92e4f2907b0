import type { ChannelDescription } from "@hooman/channel-protocol/server";
import { invitationAdvice } from "./invitation.ts";

export const discord: ChannelDescription = {
  name: "discord",
  title: "Discord",
  summary: "A Discord bot",
  allowVariable: "DISCORD_ALLOW",
  pairAt: "your bot in Discord, in a direct message",
  nextStep: (values) => invitationAdvice(values.DISCORD_BOT_TOKEN),
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
