import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const jira: ChannelDescription = {
  name: "jira",
  title: "Jira",
  summary: "Jira Cloud",
  allowVariable: "JIRA_ALLOW",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
