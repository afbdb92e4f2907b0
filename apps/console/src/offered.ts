/** All that a browser may call. The API has more, such as `proxy.open`, which hands out a token for every tool. */
export const OFFERED = [
  "status",
  "dashboard.stop",
  "requests.list",
  "requests.show",
  "requests.decide",
  "conversations.list",
  "conversations.transcript",
  "conversations.diff",
  "history.search",
  "messages.list",
  "messages.retry",
  "messages.drop",
  "files.read",
  "chat.conversation",
  "chat.send",
  "usage",
  "usage.daily",
  "usage.budgets",
  "jobs.list",
  "jobs.pause",
  "jobs.resume",
  "jobs.run",
  "people.list",
  "people.pair",
  "people.revoke",
  "people.known",
  "people.block",
  "people.unblock",
  "audit.search",
  "config.show",
] as const;

export type Offered = (typeof OFFERED)[number];

/** The local session that the Chat page talks in. */
export const CHAT_SESSION = "console";

/** The header that carries the page's key. */
export const KEY_HEADER = "x-hooman-key";
