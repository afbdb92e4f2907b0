import assert from "node:assert";
import { createHmac, randomUUID } from "node:crypto";
import * as z from "zod";
import { FakeApi, freePort, type Json } from "../../../channel-protocol/test/fake-api.ts";

const TOKEN = "dummy-access-token";
const SECRET = "dummy-app-secret";
const NUMBER_ID = "1055";
const ACCOUNT_ID = "2066";
const APP_ID = "3077";

export const ADA = { from: "442079460958", from_user_id: "GB.1001" };
export const EVE = { from: "14155550100", from_user_id: "US.2002" };

const text = (limit: number) =>
  z
    .string()
    .min(1)
    .max(limit)
    .refine((value) => value.isWellFormed(), "half of a surrogate pair");
const source = { id: z.string().optional(), link: z.url().optional() };
const caption = text(1024).optional();
const distinct = (items: unknown[]) => new Set(items).size === items.length;
const body = z.strictObject({ text: text(1024) });
const button = z.strictObject({
  type: z.literal("reply"),
  reply: z.strictObject({ id: text(256), title: text(20) }),
});
const row = z.strictObject({ id: text(200), title: text(24), description: text(72).optional() });

const CONTENT = {
  text: z.strictObject({ body: text(4096), preview_url: z.boolean().optional() }),
  image: z.strictObject({ ...source, caption }),
  video: z.strictObject({ ...source, caption }),
  audio: z.strictObject(source),
  document: z.strictObject({ ...source, caption, filename: z.string().optional() }),
  reaction: z.strictObject({ message_id: z.string(), emoji: z.string() }),
  template: z.strictObject({
    name: z.string(),
    language: z.strictObject({ policy: z.literal("deterministic"), code: z.string() }),
    components: z.array(z.object({ type: z.string(), parameters: z.array(z.unknown()).min(1) })),
  }),
  interactive: z.discriminatedUnion("type", [
    z.strictObject({
      type: z.literal("button"),
      body,
      action: z.strictObject({
        buttons: z
          .array(button)
          .min(1)
          .max(3)
          .refine((all) => distinct(all.map(({ reply }) => reply.title))),
      }),
    }),
    z.strictObject({
      type: z.literal("list"),
      body,
      action: z.strictObject({
        button: text(20),
        sections: z.tuple([z.strictObject({ rows: z.array(row).min(1).max(10) })]),
      }),
    }),
  ]),
};

/** The Cloud API and its webhooks, for one business number. */
export class FakeWhatsApp extends FakeApi {
  /** The messages that were accepted, each with the `id` it was given. */
  readonly sent: Json[] = [];
  readonly media = new Map<string, { content: string; type: string }>();
  webhookPort = 0;
  subscribedApps = [APP_ID];
  /** What blocks the business account, as `health_status` gives it. */
  readonly accountErrors: object[] = [];

  static error(code: number, status = 400): Response {
    const error = { message: `(#${code}) Failed`, type: "OAuthException", code };
    return Response.json({ error }, { status });
  }

  override async start(): Promise<this> {
    this.webhookPort = await freePort();
    return super.start();
  }

  get env(): Record<string, string> {
    return {
      WHATSAPP_ACCESS_TOKEN: TOKEN,
      WHATSAPP_PHONE_NUMBER_ID: NUMBER_ID,
      WHATSAPP_APP_SECRET: SECRET,
      WHATSAPP_VERIFY_TOKEN: "dummy-verify-token",
      WHATSAPP_ALLOW: "+44 20 7946 0958",
      WHATSAPP_WEBHOOK_PORT: String(this.webhookPort),
      WHATSAPP_API_URL: `${this.url}/v25.0`,
    };
  }

  get webhookUrl(): string {
    return `http://127.0.0.1:${this.webhookPort}/`;
  }

  get texts(): string[] {
    return this.sent.flatMap((message) => message.text?.body ?? []);
  }

  /** An inbound message, for `notify`. A string is a text. */
  message(content: string | object, sender: object = ADA): Record<string, Json> {
    const fields = typeof content === "string" ? { text: { body: content } } : content;
    const timestamp = String(Math.floor(Date.now() / 1000));
    return { ...sender, id: `wamid.${randomUUID()}`, timestamp, type: Object.keys(fields)[0], ...fields };
  }

  /** Posts one signed webhook with a change for each value, and returns the status of the answer. */
  async notify(values: object[], secret = SECRET): Promise<number> {
    const metadata = { phone_number_id: NUMBER_ID, display_phone_number: "15550000000" };
    const contacts = [{ wa_id: ADA.from, user_id: ADA.from_user_id, profile: { name: "Ada" } }];
    const changes = values.map((value) => ({ field: "messages", value: { metadata, contacts, ...value } }));
    const payload = JSON.stringify({ object: "whatsapp_business_account", entry: [{ id: "1", changes }] });
    const signature = `sha256=${createHmac("sha256", secret).update(payload).digest("hex")}`;
    const headers = { "content-type": "application/json", "x-hub-signature-256": signature };
    return (await fetch(this.webhookUrl, { method: "POST", headers, body: payload })).status;
  }

  say(content: string | object, sender: object = ADA): Promise<number> {
    return this.notify([{ messages: [this.message(content, sender)] }]);
  }

  /** Taps a button or a row of the last interactive message. */
  tap(title: RegExp, sender: object = ADA): Promise<number> {
    const { type, action } = this.sent.findLast((message) => message.interactive).interactive;
    const choices = action.buttons?.map((each: Json) => each.reply) ?? action.sections[0].rows;
    const choice = choices.find((each: Json) => title.test(each.title));
    assert(choice, `nothing is titled ${title}`);
    return this.say({ interactive: { type: `${type}_reply`, [`${type}_reply`]: choice } }, sender);
  }

  store(content: string, type: string): string {
    const id = String(9000 + this.media.size);
    this.media.set(id, { content, type });
    return id;
  }

  protected async answer(request: Request): Promise<Response> {
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return FakeWhatsApp.error(190, 401);
    const [, area, id = "", edge] = new URL(request.url).pathname.split("/");
    const media = this.media.get(id);
    if (area === "download") return new Response(media?.content);
    assert.equal(area, "v25.0");
    if (media) {
      const url = `${this.url}/download/${id}`;
      return Response.json({ id, url, mime_type: media.type, file_size: media.content.length });
    }
    if (id === ACCOUNT_ID && edge === "subscribed_apps")
      return Response.json({
        data: this.subscribedApps.map((id) => ({ whatsapp_business_api_data: { id } })),
      });
    if (id !== NUMBER_ID) return FakeWhatsApp.error(100);
    if (edge === "messages") return Response.json(this.#accept(await request.json()));
    if (request.url.endsWith("?fields=health_status"))
      return Response.json({ health_status: this.#health() });
    if (edge === undefined) return Response.json({ id, display_phone_number: "+1 555-000-0000" });
    assert.equal(edge, "media");
    const form = await request.formData();
    const file = form.get("file") as File;
    assert.equal(form.get("messaging_product"), "whatsapp");
    assert.notEqual(file.type, "application/octet-stream");
    return Response.json({ id: this.store(await file.text(), file.type) });
  }

  #health(): object {
    const errors = this.accountErrors;
    const entities = [
      {
        entity_type: "PHONE_NUMBER",
        id: NUMBER_ID,
        can_send_message: "LIMITED",
        errors: [{ error_code: 138024 }],
      },
      {
        entity_type: "WABA",
        id: ACCOUNT_ID,
        can_send_message: errors.length > 0 ? "BLOCKED" : "AVAILABLE",
        errors,
      },
      { entity_type: "APP", id: APP_ID, can_send_message: "AVAILABLE" },
    ];
    return { entities };
  }

  #accept(message: Json): object {
    assert.equal(message.messaging_product, "whatsapp");
    if (message.status === "read") return { success: true };
    assert.equal(message.recipient_type, "individual");
    assert(message.recipient ? !message.to : /^\+\d+$/.test(message.to), "not a phone number or a scoped id");
    CONTENT[message.type as keyof typeof CONTENT].parse(message[message.type]);
    const id = `wamid.out${this.sent.length}`;
    this.sent.push({ ...message, id });
    return { messaging_product: "whatsapp", messages: [{ id }] };
  }
}
