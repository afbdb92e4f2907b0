import type { ChannelDescription } from "@hooman/channel-protocol/server";

export const email: ChannelDescription = {
  name: "email",
  title: "Email",
  summary: "An email account, over IMAP and SMTP",
  allowVariable: "EMAIL_ALLOW",
  nextStep:
    "Start the daemon before you write to that address: mail from before its first start is not answered.",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
