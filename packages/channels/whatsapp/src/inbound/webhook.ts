import {
  type Channel,
  type Health,
  type HttpRequest,
  type HttpResponse,
  parseBody,
  sameSecret,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import { apiErrorSchema, describeApiError } from "../api.ts";
import { personId } from "../person-id.ts";
import type { Receive } from "./intake.ts";
import { messageSchema } from "./message.ts";

const id = z.string().optional();
/** Whatever is in a shape that we do not know costs no message beside it, so those are read one by one. */
const valueSchema = z.object({
  metadata: z.object({ phone_number_id: z.string() }),
  contacts: z
    .array(z.object({ wa_id: id, user_id: id, profile: z.object({ name: id }).optional() }))
    .catch([]),
  messages: z.array(z.unknown()).default([]),
  statuses: z
    .array(
      z.object({
        status: z.string(),
        recipient_id: id,
        recipient_user_id: id,
        errors: z.array(apiErrorSchema).default([]),
      }),
    )
    .catch([]),
});
type Value = z.output<typeof valueSchema>;

const batchSchema = z.object({
  entry: z.array(
    z.object({ changes: z.array(z.object({ field: z.string(), value: z.unknown() })).default([]) }),
  ),
});

export interface WebhookOptions {
  readonly channel: Channel;
  readonly health: Health;
  readonly receive: Receive;
  readonly numberId: string;
  readonly appSecret: string;
  readonly verifyToken: string;
}

/** Answers Meta: its check of the address, and its batches, with 200 only once every message is on disk. */
export async function answerWebhook(request: HttpRequest, options: WebhookOptions): Promise<HttpResponse> {
  const query = request.url.searchParams;
  if (request.method === "GET") {
    return query.get("hub.mode") === "subscribe" &&
      sameSecret(query.get("hub.verify_token"), options.verifyToken)
      ? { status: 200, body: query.get("hub.challenge") ?? "" }
      : { status: 403, body: "The verify token is not the one in WHATSAPP_VERIFY_TOKEN." };
  }
  const advice = "WHATSAPP_APP_SECRET must be the app secret under App settings, Basic.";
  if (!options.health.checkSignature(request, "x-hub-signature-256", options.appSecret, advice)) {
    return { status: 401, body: `Bad signature. ${advice}` };
  }
  const batch = parseBody(request, batchSchema);
  if (!batch) return { status: 400, body: "This is not a WhatsApp webhook." };
  for (const change of batch.entry.flatMap((entry) => entry.changes)) {
    const value = change.field === "messages" ? valueSchema.safeParse(change.value).data : undefined;
    // One app can serve several numbers.
    if (value?.metadata.phone_number_id !== options.numberId) continue;
    await takeMessages(value, options);
    reportDeliveries(value, options);
  }
  return { status: 200 };
}

async function takeMessages(
  { messages, contacts }: Value,
  { receive, channel }: WebhookOptions,
): Promise<void> {
  for (const raw of messages) {
    const { data: message, error } = messageSchema.safeParse(raw);
    if (!message) {
      channel.log(`A message could not be read: ${z.prettifyError(error)}`);
      continue;
    }
    const { from, from_user_id } = message;
    const contact = contacts.find((each) => (from ? each.wa_id === from : each.user_id === from_user_id));
    const [phone, scoped] = [from && personId(from), from_user_id ?? contact?.user_id];
    await receive(message, { ...(phone && { phone }), ...(scoped && { scoped }) }, contact?.profile?.name);
  }
}

/** A message that Meta accepted and then could not deliver would fail again, so it is only reported. */
function reportDeliveries({ statuses }: Value, { health, channel }: WebhookOptions): void {
  for (const { status, recipient_id, recipient_user_id, errors } of statuses) {
    if (status === "delivered") health.recover("delivery");
    if (status !== "failed") continue;
    const reasons = errors.map(describeApiError).join(" ");
    const detail = `A message to ${recipient_id ?? recipient_user_id} was not delivered. ${reasons}`;
    channel.log(detail);
    health.fail("delivery", "degraded", detail);
  }
}
