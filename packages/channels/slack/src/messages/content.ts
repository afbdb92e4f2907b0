// What a person sees in a Slack message, as mrkdwn and files.
import { lines, nodesIn, readAttachment, readBlocks } from "./blocks.ts";
import type { Message, SharedFile } from "./schema.ts";

/** The subtypes in which Slack notes a join, a new topic, a pin or a huddle. Any other is something said. */
const NOTICE =
  /^(channel_|group_|bot_(add|remove|enable|disable)$|(un)?pinned_item$|reminder_add$|huddle_|sh_room_|assistant_app_thread$|ekm_access_denied$|tombstone$|joiner_notification|tabbed_canvas_|message_replied$)/;
/** The rich text that a person's message is known to repeat in its `text`. */
const IN_TEXT =
  /^(rich_text(_section|_list|_quote|_preformatted)?|text|link|user|channel|usergroup|broadcast|emoji|date|color)$/;

export function isNotice({ subtype = "", hidden }: Message): boolean {
  return hidden === true || NOTICE.test(subtype);
}

/** What its author wrote, without what they forwarded or pasted. */
export function bodyOf({ text, blocks = [], bot_id }: Message): string {
  if (blocks.length === 0 || (text && !bot_id && blocks.every(isInText))) return text;
  const shown = readBlocks(blocks);
  // Beside blocks, `text` is the notification. It is kept if it says anything more.
  return lettersOf(shown).includes(lettersOf(text)) ? shown : lines(text, shown);
}

export function contentOf(message: Message, body = bodyOf(message)): string {
  const content = lines(body, ...(message.attachments ?? []).map(readAttachment)).trim();
  if (content || filesOf(message).length > 0) return content;
  return `[A message of a kind that cannot be read here: ${message.subtype ?? "empty"}]`;
}

/** Its own files, and those of the messages that it forwards. */
export function filesOf({ files = [], attachments = [] }: Message): SharedFile[] {
  return [...files, ...attachments.flatMap((each) => each.files ?? [])];
}

function isInText(node: unknown): boolean {
  return nodesIn(node).every(({ type, elements }) => IN_TEXT.test(String(type)) && isInText(elements));
}

function lettersOf(text: string): string {
  return text.replace(/&\w+;|[^\p{L}\p{N}]/gu, "");
}
