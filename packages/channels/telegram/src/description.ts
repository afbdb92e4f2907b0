import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const telegram: ChannelDescription = {
  name: "telegram",
  title: "Telegram",
  summary: "A Telegram bot",
  allowVariable: "TELEGRAM_ALLOW",
  pairAt: "your bot in Telegram",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
