import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const slack: ChannelDescription = {
  name: "slack",
  title: "Slack",
  summary: "A Slack app",
  allowVariable: "SLACK_ALLOW",
  pairAt: "the app in Slack, in private",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
