import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const webhook: ChannelDescription = {
  name: "webhook",
  title: "Webhooks",
  summary: "Signed webhooks",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
