import { listVariable, portVariable, setupHints, urlVariable } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { personId } from "./person-id.ts";

export const variables = {
  WHATSAPP_ACCESS_TOKEN: z
    .string()
    .describe("Make a system user's token with whatsapp_business_messaging.")
    .register(setupHints, { ask: "The access token", secret: true }),
  WHATSAPP_PHONE_NUMBER_ID: z
    .string()
    .regex(/^\d+$/, "expected the id on the app's API Setup page, not the phone number")
    .describe("It is on the app's API Setup page.")
    .register(setupHints, { ask: "The phone number's id" }),
  WHATSAPP_APP_SECRET: z
    .string()
    .describe("It is under App settings, Basic.")
    .register(setupHints, { ask: "The app's secret", secret: true }),
  WHATSAPP_VERIFY_TOKEN: z
    .string()
    .describe("Make one up, and give Meta the same with the webhook's address.")
    .register(setupHints, { ask: "The webhook's verify token", secret: true, generated: true }),
  WHATSAPP_ALLOW: listVariable(
    z
      .string()
      .transform((typed) => (typed === "*" ? typed : personId(typed)))
      .pipe(z.string("expected a phone number with its country code, or a business-scoped user id")),
  ),
  WHATSAPP_WEBHOOK_PORT: portVariable().default(8788),
  WHATSAPP_WEBHOOK_HOST: z.string().optional(),
  WHATSAPP_API_URL: urlVariable().default("https://graph.facebook.com/v25.0"),
};
