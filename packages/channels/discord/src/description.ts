import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const discord: ChannelDescription = {
  name: "discord",
  title: "Discord",
  summary: "A Discord bot",
  allowVariable: "DISCORD_ALLOW",
  pairAt: "your bot in Discord, in a direct message",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
