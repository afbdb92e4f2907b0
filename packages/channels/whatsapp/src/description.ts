import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const whatsapp: ChannelDescription = {
  name: "whatsapp",
  title: "WhatsApp",
  summary: "The WhatsApp Cloud API",
  allowVariable: "WHATSAPP_ALLOW",
  nextStep:
    "Once the daemon runs, give Meta a public HTTPS address for its webhook and the verify token. Then write to the number and run `hooman pair`.",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
