import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const cron: ChannelDescription = {
  name: "cron",
  title: "Schedules",
  summary: "Scheduled prompts",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
