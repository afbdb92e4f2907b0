import type { ChannelDescription } from "@hooman/channel-protocol/server";
import { normalizeAddress } from "./address.ts";

export const email: ChannelDescription = {
  name: "email",
  title: "Email",
  summary: "An email account, over IMAP and SMTP",
  allowVariable: "EMAIL_ALLOW",
  people: ({ EMAIL_ALLOW = "" }) =>
    EMAIL_ALLOW.split(",").flatMap((each) => normalizeAddress(each.trim()) ?? []),
  nextStep:
    "Write to that address once the daemon runs. The mail that is in its inbox already is not answered.",
  loadVariables: () => import("./settings.ts"),
  loadServer: () => import("./serve.ts"),
};
