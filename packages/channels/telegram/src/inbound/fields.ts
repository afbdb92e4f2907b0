// What each field of Telegram's `Message` is to us. A field that grammY adds fails the type check until it is here.
import type { ChecklistTask, Message } from "grammy/types";
import { button, lines, readBlocks } from "./rich-text.ts";

/** `detail` says something about a message. `notice` is Telegram's own housekeeping, which nobody wrote. */
type Reading<Value> = "detail" | "notice" | "file" | "data" | ((value: Value) => string);

const task = ({ text, completion_date }: ChecklistTask): string =>
  `- [${completion_date ? "x" : " "}] ${text}`;

function all<const Name extends string, const Kind>(kind: Kind, names: Name[]): Record<Name, Kind> {
  return Object.fromEntries(names.map((name) => [name, kind])) as Record<Name, Kind>;
}

export const FIELDS: { readonly [Name in keyof Message]-?: Reading<NonNullable<Message[Name]>> } = {
  rich_message: ({ blocks }) => readBlocks(blocks),
  sticker: ({ emoji }) => `[Sticker ${emoji ?? ""}]`,
  checklist: ({ title, tasks }) => lines(`[Checklist: ${title}]`, ...tasks.map(task)),
  checklist_tasks_added: ({ tasks }) => lines("[Added to a checklist]", ...tasks.map(task)),
  checklist_tasks_done: ({ checklist_message, marked_as_done_task_ids, marked_as_not_done_task_ids }) => {
    const tasks = checklist_message?.checklist?.tasks ?? [];
    const line = (verb: string) => (id: number) =>
      `[${verb} on a checklist: ${tasks.find((each) => each.id === id)?.text ?? `task ${id}`}]`;
    return lines(
      ...(marked_as_done_task_ids ?? []).map(line("Ticked")),
      ...(marked_as_not_done_task_ids ?? []).map(line("Unticked")),
    );
  },
  reply_markup: ({ inline_keyboard }) => inline_keyboard.flat().map(button).join(" "),
  ...all("file", ["photo", "live_photo", "animation", "document", "audio", "voice", "video", "video_note"]),
  ...all("data", [
    ...["contact", "location", "venue", "poll", "poll_option_added", "poll_option_deleted", "dice", "game"],
    ...["story", "paid_media", "gift", "unique_gift", "gift_upgrade_sent", "giveaway", "giveaway_winners"],
    ...["invoice", "successful_payment", "refunded_payment", "users_shared", "chat_shared", "web_app_data"],
    ...["passport_data", "suggested_post_info"],
  ] as const),
  ...all("notice", [
    ...["new_chat_members", "left_chat_member", "new_chat_title", "new_chat_photo", "delete_chat_photo"],
    ...["group_chat_created", "supergroup_chat_created", "channel_chat_created", "managed_bot_created"],
    ...["chat_owner_left", "chat_owner_changed", "chat_background_set", "boost_added", "pinned_message"],
    ...["community_chat_added", "community_chat_joined", "community_chat_removed", "connected_website"],
    ...["migrate_to_chat_id", "migrate_from_chat_id", "message_auto_delete_timer_changed"],
    ...["forum_topic_created", "forum_topic_edited", "forum_topic_closed", "forum_topic_reopened"],
    ...["general_forum_topic_hidden", "general_forum_topic_unhidden", "write_access_allowed"],
    ...["video_chat_scheduled", "video_chat_started", "video_chat_ended", "video_chat_participants_invited"],
    ...["suggested_post_approved", "suggested_post_approval_failed", "suggested_post_declined"],
    ...["suggested_post_paid", "suggested_post_refunded", "giveaway_created", "giveaway_completed"],
    ...["paid_message_price_changed", "direct_message_price_changed", "proximity_alert_triggered"],
  ] as const),
  // The words, the forward and the quote among these are read in message.ts.
  ...all("detail", [
    ...["text", "entities", "caption", "caption_entities", "forward_origin", "reply_to_message", "quote"],
    ...["external_reply", "reply_to_story", "reply_to_checklist_task_id", "reply_to_poll_option_id"],
    ...["message_id", "message_thread_id", "is_topic_message", "direct_messages_topic", "chat", "date"],
    ...["from", "sender_chat", "sender_tag", "sender_boost_count", "sender_business_bot", "author_signature"],
    ...["receiver_user", "ephemeral_message_id", "guest_query_id", "business_connection_id", "via_bot"],
    ...["guest_bot_caller_user", "guest_bot_caller_chat", "is_automatic_forward", "is_from_offline"],
    ...["is_paid_post", "paid_star_count", "edit_date", "has_protected_content", "has_media_spoiler"],
    ...["show_caption_above_media", "link_preview_options", "effect_id", "media_group_id"],
  ] as const),
};

/** Telegram still sends these for old bots. They repeat `forward_origin`, `new_chat_members` and the like. */
export const LEGACY_FIELD = /^(forward_|new_chat_(member|participant)$|left_chat_participant$|user_shared$)/;
