import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const github: ChannelDescription = {
  name: "github",
  title: "GitHub",
  summary: "GitHub issues and pull requests",
  allowVariable: "GITHUB_ALLOW",
  nextStep:
    "Mention the account in an issue. Nobody approves on GitHub, so give its route an `escalateTo` chat for that.",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
