// What the Bot API accepts, for the methods that the channel calls. Any other field or method is a fault.
import * as z from "zod";

const chat_id = z.coerce.number().int();
const message_id = z.int();
const place = { chat_id, message_thread_id: z.coerce.number().int().optional() };
const range = { offset: z.int().nonnegative(), length: z.int().positive() };
const entity = z.union([
  z.strictObject({ ...range, type: z.enum(["bold", "italic", "strikethrough", "code", "blockquote"]) }),
  z.strictObject({ ...range, type: z.literal("pre"), language: z.string().optional() }),
  z.strictObject({ ...range, type: z.literal("text_link"), url: z.string() }),
]);
const text = {
  text: z
    .string()
    .max(4096)
    .regex(/\S/)
    .refine((value) => value.isWellFormed()),
  entities: z.array(entity).max(100, "Telegram drops the entities after the 100th"),
};
const link_preview_options = z.strictObject({ is_disabled: z.boolean() });
const button = z.strictObject({
  text: z.string().min(1),
  callback_data: z
    .string()
    .min(1)
    .refine((data) => Buffer.byteLength(data) <= 64),
});
const reply_markup = z.strictObject({ inline_keyboard: z.array(z.array(button)) }).optional();
const file = z.object({ name: z.string(), bytes: z.instanceof(Buffer) });

const SHAPES = {
  getMe: {},
  setMyCommands: {
    commands: z.array(
      z.strictObject({ command: z.string().regex(/^[a-z0-9_]{1,32}$/), description: z.string().min(1) }),
    ),
  },
  getUpdates: { offset: z.int().optional(), timeout: z.int(), allowed_updates: z.array(z.string()) },
  getFile: { file_id: z.string() },
  getChat: { chat_id },
  getChatMember: { chat_id, user_id: z.int().positive() },
  sendMessage: {
    ...place,
    ...text,
    link_preview_options,
    reply_markup,
    disable_notification: z.boolean().optional(),
  },
  sendMessageDraft: {
    ...place,
    ...text,
    can_stop: z.literal(true, "Android could not send meanwhile"),
    chat_id: chat_id.positive(),
    draft_id: z.int32().positive(),
  },
  sendChatAction: { ...place, action: z.literal("typing") },
  sendPhoto: { ...place, photo: file },
  sendDocument: { ...place, document: file },
  editMessageText: { chat_id, message_id, ...text, link_preview_options },
  deleteMessage: { chat_id, message_id },
  forwardMessage: { ...place, from_chat_id: chat_id, message_id },
  setMessageReaction: {
    chat_id,
    message_id,
    reaction: z.array(z.strictObject({ type: z.literal("emoji"), emoji: z.enum(["👍", "❤", "🔥"]) })).max(1),
  },
  answerCallbackQuery: { callback_query_id: z.string(), text: z.string().max(200).optional() },
};

/** What is wrong with a call, if anything is. */
export function faultOf(method, params) {
  if (!Object.hasOwn(SHAPES, method)) return "there is no such method";
  const { error } = z.strictObject(SHAPES[method]).safeParse(params);
  if (error) return z.prettifyError(error);
  if (Number(params.message_thread_id) === 1) return "message thread not found";
  return entityFault(params);
}

export function entityFault({ text, entities = [] }) {
  const end = ({ offset, length }) => offset + length;
  for (const [index, a] of entities.entries()) {
    if (end(a) > text.length) return "an entity ends after the text";
    for (const b of entities
      .slice(index + 1)
      .filter((other) => other.offset < end(a) && a.offset < end(other))) {
      const types = [a.type, b.type];
      if (b.offset < a.offset || end(b) > end(a)) return "entities overlap";
      if (types.every((type) => type === "blockquote")) return "quotes are nested";
      if (!types.includes("blockquote") && (types.includes("code") || types.includes("pre")))
        return "code has a style";
    }
  }
  return undefined;
}
