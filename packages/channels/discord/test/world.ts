// The people and places of the fake, with every field that Discord's description requires.
import { PermissionFlagsBits as Bits } from "discord-api-types/v10";

const nulls = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, null]));
const JOINED = "2024-01-01T00:00:00.000000+00:00";

export function user(id: string, username: string, more = {}) {
  return {
    id,
    username,
    discriminator: "0",
    public_flags: 0,
    flags: 0,
    ...nulls("avatar global_name primary_guild"),
    ...more,
  };
}

export const BOT = user("900000000000000001", "hooman", { bot: true });
export const ANN = user("800000000000000001", "ann", { global_name: "Ann" });
export const BOB = user("800000000000000002", "bob");
export const EVE = user("800000000000000003", "eve");
export const GUILD = "700000000000000001";
export const [BOT_ROLE, STAFF_ROLE] = ["700000000000000002", "700000000000000003"];
/** Only staff, which Ann is, and the bot see the second. */
export const [GENERAL, STAFF] = ["600000000000000001", "600000000000000002"];
export const TOKEN = `${btoa(BOT.id)}.dummy.token-for-tests`;

const USUAL =
  Bits.ViewChannel |
  Bits.SendMessages |
  Bits.SendMessagesInThreads |
  Bits.ReadMessageHistory |
  Bits.AttachFiles |
  Bits.AddReactions;

export function overwrite(id: string, { allow = 0n, deny = 0n }) {
  return { id, type: id.startsWith("7") ? 0 : 1, allow: `${allow}`, deny: `${deny}` };
}

function textChannel(id: string, name: string, permission_overwrites = []) {
  return {
    id,
    type: 0,
    flags: 0,
    guild_id: GUILD,
    name,
    position: 0,
    permission_overwrites,
    last_message_id: null,
  };
}

export function channels() {
  const open = [STAFF_ROLE, BOT_ROLE].map((role) => overwrite(role, { allow: Bits.ViewChannel }));
  return [
    textChannel(GENERAL, "general"),
    textChannel(STAFF, "staff", [overwrite(GUILD, { deny: Bits.ViewChannel }), ...open]),
  ];
}

export function thread(id: string, parent_id: string, type: number) {
  const thread_metadata = {
    archived: false,
    archive_timestamp: JOINED,
    auto_archive_duration: 60,
    locked: false,
  };
  const counts = { message_count: 0, member_count: 0, total_message_sent: 0 };
  return {
    id,
    type,
    flags: 0,
    guild_id: GUILD,
    parent_id,
    name: "topic",
    owner_id: ANN.id,
    thread_metadata,
    ...counts,
    last_message_id: null,
  };
}

export function member(person) {
  const roles = { [ANN.id]: [STAFF_ROLE], [BOT.id]: [BOT_ROLE] }[person.id] ?? [];
  const unset = nulls("avatar banner communication_disabled_until nick premium_since");
  return {
    user: person,
    roles,
    flags: 0,
    joined_at: JOINED,
    pending: false,
    mute: false,
    deaf: false,
    ...unset,
  };
}

function role(id: string, name: string, permissions: bigint, more = {}) {
  const colors = { primary_color: 0, ...nulls("secondary_color tertiary_color") };
  const looks = { position: 0, color: 0, colors, hoist: false, managed: false, mentionable: true, flags: 0 };
  return { id, name, permissions: `${permissions}`, ...looks, ...nulls("icon unicode_emoji"), ...more };
}

export const guild = {
  id: GUILD,
  name: "Acme",
  owner_id: "800000000000000009",
  roles: [
    role(GUILD, "@everyone", USUAL),
    role(BOT_ROLE, "hooman", 0n, { tags: { bot_id: BOT.id } }),
    role(STAFF_ROLE, "staff", 0n),
  ],
  ...nulls(
    "icon description home_header splash discovery_splash banner application_id afk_channel_id system_channel_id",
  ),
  ...nulls(
    "widget_channel_id max_presences vanity_url_code rules_channel_id safety_alerts_channel_id public_updates_channel_id incidents_data",
  ),
  ...{
    features: [],
    emojis: [],
    stickers: [],
    region: "deprecated",
    preferred_locale: "en-US",
    afk_timeout: 300,
  },
  ...{
    system_channel_flags: 0,
    verification_level: 0,
    default_message_notifications: 0,
    mfa_level: 0,
    nsfw_level: 0,
  },
  ...{ explicit_content_filter: 0, premium_tier: 0, premium_subscription_count: 0, max_members: 500 },
  ...{ max_stage_video_channel_users: 50, max_video_channel_users: 25 },
  ...{ widget_enabled: false, premium_progress_bar_enabled: false, nsfw: false },
};

export function application(flags: number, interactions_endpoint_url: string | null) {
  return {
    ...{
      id: BOT.id,
      name: "Hooman",
      description: "",
      verify_key: "0",
      flags,
      flags_new: `${flags}`,
      owner: ANN,
    },
    ...{
      interactions_endpoint_url,
      redirect_uris: [],
      eligible_oauth2_scopes: [],
      explicit_content_filter: 0,
    },
    ...{
      approximate_guild_count: 1,
      approximate_user_install_count: 0,
      approximate_user_authorization_count: 0,
    },
    ...nulls("icon type role_connections_verification_url team"),
  };
}
