/** The permissions that the channel uses, by their names in Discord's settings. */
export const PERMISSIONS = {
  "View Channel": 1n << 10n,
  "Send Messages": 1n << 11n,
  "Send Messages in Threads": 1n << 38n,
  "Read Message History": 1n << 16n,
  "Attach Files": 1n << 15n,
  "Add Reactions": 1n << 6n,
} as const;

export type Permission = keyof typeof PERMISSIONS;

/** The page on which someone adds the bot to their server, with those permissions and its slash commands. */
export function invitationTo(application: string): string {
  const permissions = Object.values(PERMISSIONS).reduce((all, each) => all | each);
  return `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${permissions}`;
}

/** A token starts with the bot's id in base64, which is also that of its application. */
export function invitationAdvice(token = ""): string {
  const id = Buffer.from(token.split(".")[0] ?? "", "base64").toString();
  const link = /^\d+$/.test(id) ? `Open ${invitationTo(id)}` : "`hooman status` shows the link.";
  return `Add the bot to a server of yours, or nobody can write to it. ${link}`;
}
