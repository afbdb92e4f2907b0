import { shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";

const LONGEST_DATA = 4000;

/** A field in a shape that we do not expect costs only itself, not its message. */
const lenient = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).optional().catch(undefined);
const text = z.string().optional();
const flag = z.boolean().optional();
const media = lenient({ id: z.string(), mime_type: text, caption: text, filename: text });
const choice = z.object({ id: z.string() }).optional();

/** What a message says. Its content is under the key that `type` names, so keys that we do not know are kept. */
const contentSchema = z.looseObject({
  type: z.string().catch("unknown"),
  context: lenient({
    id: text,
    forwarded: flag,
    frequently_forwarded: flag,
    referred_product: z.unknown().optional(),
  }),
  /** The advertisement that the person tapped. */
  referral: lenient({ source_url: text, headline: text, body: text }),
  text: lenient({ body: z.string() }),
  image: media,
  video: media,
  audio: media,
  document: media,
  sticker: media,
  location: lenient({
    latitude: z.coerce.number(),
    longitude: z.coerce.number(),
    name: text,
    address: text,
    url: text,
  }),
  /** A template's quick reply. */
  button: lenient({ text: z.string() }),
  interactive: z.looseObject({ button_reply: choice, list_reply: choice }).optional().catch(undefined),
});
export type Content = z.output<typeof contentSchema>;

/** A message to our number, as a webhook carries it. */
export const messageSchema = contentSchema.extend({
  id: z.string(),
  timestamp: z.coerce.number(),
  from: text,
  from_user_id: text,
  group_id: text,
  edit: lenient({ original_message_id: z.string(), message: contentSchema }),
  revoke: lenient({ original_message_id: z.string() }),
});
export type Message = z.output<typeof messageSchema>;
export type Media = NonNullable<Message["image"]>;

export function mediaOf(content: Content): Media | undefined {
  return content.image ?? content.video ?? content.audio ?? content.document ?? content.sticker;
}

/** The data of the button or row that was tapped. */
export function choiceOf({ interactive }: Content): string | undefined {
  return (interactive?.button_reply ?? interactive?.list_reply)?.id;
}

export function isForwarded({ context }: Content): boolean {
  return Boolean(context?.forwarded || context?.frequently_forwarded);
}

export function textOf(content: Content): string {
  const { text, button, location, type } = content;
  const media = mediaOf(content);
  if (media) return media.caption ?? (content.sticker ? "[Sticker]" : "");
  if (location) {
    const parts = [
      location.name,
      location.address,
      `${location.latitude}, ${location.longitude}`,
      location.url,
    ];
    return `[Location: ${parts.filter(Boolean).join("; ")}]`;
  }
  const words = text?.body ?? button?.text;
  if (words !== undefined) return words;
  const data = shorten(JSON.stringify(content[type]) ?? "", LONGEST_DATA);
  if (type === "contacts") return `[Contacts: ${data}]`;
  if (type === "order") return `[Order: ${data}]`;
  // The answers to a form, or to a request for leave to call.
  if (type === "interactive") return `[Answer: ${data}]`;
  return `[A message of a kind that cannot be read here: ${`${type} ${data}`.trim()}]`;
}

/** A message of ours, from the content that the API was given, in the shape of one that we receive. */
export function sentMessage(id: string, type: string, content: object): Message {
  const prompt = z.object({ body: z.object({ text: z.string() }) }).safeParse(content).data?.body.text;
  const { body, caption, filename, name } = content as Record<string, unknown>;
  const label = `[${[type, filename ?? name].filter(Boolean).join(": ")}]`;
  const words = prompt ?? body ?? [label, caption].filter(Boolean).join(" ");
  return { id, type: "text", timestamp: 0, text: { body: String(words) } };
}
