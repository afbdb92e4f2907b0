// What each field of Discord's `Message` is to us. A field that Discord's types add fails the type check until it is here.
import { isRecord } from "@hooman/core";
import type { APIEmbed, APIMessage, APIPoll } from "discord-api-types/v10";

/** A `detail` says something about a message, and nobody wrote it. */
type Reading<Value> = "detail" | ((value: Value) => string);

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

const stickers = (all: readonly { name: string }[]): string =>
  lines(...all.map(({ name }) => `[Sticker: ${name}]`));

const READINGS = {
  embeds: (embeds) => lines(...embeds.map(embed)),
  components: (components) => lines(...components.map(component)),
  poll,
  sticker_items: stickers,
  stickers,
  activity: () => "[An invitation to an activity]",
  application: ({ name }) => `[Application: ${name}]`,
  call: () => "[A call]",
  role_subscription_data: ({ tier_name }) => `[A subscription to ${tier_name}]`,
  shared_client_theme: () => "[A theme for Discord's app]",
} satisfies Partial<Fields>;

const DETAILS = [
  // These are read in content.ts and event.ts.
  ...["content", "attachments", "message_snapshots", "referenced_message", "message_reference", "mentions"],
  ...[
    "id",
    "channel_id",
    "author",
    "type",
    "flags",
    "timestamp",
    "edited_timestamp",
    "tts",
    "pinned",
    "nonce",
  ],
  ...["mention_everyone", "mention_roles", "mention_channels", "reactions", "webhook_id", "application_id"],
  ...["interaction", "interaction_metadata", "thread", "position", "resolved"],
] as const;

type Fields = { readonly [Name in keyof APIMessage]-?: Reading<NonNullable<APIMessage[Name]>> };

const details = Object.fromEntries(DETAILS.map((name) => [name, "detail"])) as Record<
  (typeof DETAILS)[number],
  "detail"
>;

export const FIELDS: Readonly<Record<string, Reading<never>>> = {
  ...({ ...READINGS, ...details } satisfies Fields),
  // The gateway and the OpenAPI description have these too.
  ...{ guild_id: "detail", member: "detail", channel_type: "detail", lobby_member: "detail" },
  purchase_notification: () => "[A purchase]",
};

function embed({ author, title, url, description, fields = [], footer, image, video }: APIEmbed): string {
  const media = video?.url ?? image?.url;
  return lines(
    `[Embed${url ? ` of ${url}` : ""}]`,
    ...[author?.name, title, description],
    ...fields.map(({ name, value }) => `${name}: ${value}`),
    media && `[Media: ${media}]`,
    footer?.text,
  );
}

function poll({ question, answers, results }: APIPoll): string {
  const options = answers.map(({ answer_id, poll_media: { text, emoji } }) => {
    const votes = results?.answer_counts.find(({ id }) => id === answer_id)?.count;
    return `- ${[emoji?.name, text, votes && `(votes: ${votes})`].filter(Boolean).join(" ")}`;
  });
  return lines(`[Poll: ${question.text}]`, ...options);
}

/** Every kind of component is made of the same few parts, and some nest. */
function component(node: unknown): string {
  if (!isRecord(node)) return "";
  const { content, label, placeholder, url, description, emoji, media = node.file } = node;
  const caption = label ?? placeholder ?? (isRecord(emoji) ? emoji.name : undefined);
  return lines(
    typeof content === "string" && content,
    typeof caption === "string" && `[${caption}]${url ? `(${url})` : ""}`,
    isRecord(media) && `[Media: ${[description, media.url].filter(Boolean).join(" ")}]`,
    ...[node.components, node.items, node.options, node.accessory].flat().map(component),
  );
}
