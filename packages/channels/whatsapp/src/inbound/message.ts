import * as z from "zod";

const optionalText = z.string().optional();
const flag = z.boolean().optional();
const mediaSchema = z
  .object({ id: z.string(), mime_type: optionalText, caption: optionalText, filename: optionalText })
  .optional();
const choiceSchema = z.object({ id: z.string() }).optional();

/** A message to our number, as a webhook carries it. */
export const messageSchema = z.object({
  id: z.string(),
  type: z.string(),
  timestamp: z.coerce.number(),
  from: optionalText,
  from_user_id: optionalText,
  group_id: optionalText,
  context: z.object({ id: optionalText, forwarded: flag, frequently_forwarded: flag }).optional(),
  text: z.object({ body: z.string() }).optional(),
  image: mediaSchema,
  video: mediaSchema,
  audio: mediaSchema,
  document: mediaSchema,
  sticker: mediaSchema,
  location: z
    .object({
      latitude: z.coerce.number(),
      longitude: z.coerce.number(),
      name: optionalText,
      address: optionalText,
    })
    .optional(),
  contacts: z.array(z.unknown()).optional(),
  /** A template's quick reply. */
  button: z.object({ text: z.string() }).optional(),
  interactive: z.object({ button_reply: choiceSchema, list_reply: choiceSchema }).optional(),
});
export type Message = z.output<typeof messageSchema>;
export type Media = NonNullable<Message["image"]>;

export function mediaOf(message: Message): Media | undefined {
  return message.image ?? message.video ?? message.audio ?? message.document ?? message.sticker;
}

/** The data of the button or row that was tapped. */
export function choiceOf({ interactive }: Message): string | undefined {
  return (interactive?.button_reply ?? interactive?.list_reply)?.id;
}

export function textOf(message: Message): string {
  const { text, button, location, contacts, type } = message;
  const media = mediaOf(message);
  if (media) return media.caption ?? "";
  if (contacts) return `[Contacts: ${JSON.stringify(contacts)}]`;
  if (location) {
    const parts = [location.name, location.address, `${location.latitude}, ${location.longitude}`];
    return `[Location: ${parts.filter(Boolean).join("; ")}]`;
  }
  return text?.body ?? button?.text ?? `[A message of a kind that cannot be read here: ${type}]`;
}
