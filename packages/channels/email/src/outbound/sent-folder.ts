import { withImap } from "../imap.ts";
import type { MailServer } from "../server-url.ts";

/** Whether the folder of sent mail has this one. Only some providers, such as Gmail, put what SMTP sends there. */
export function isInSentFolder(server: MailServer, messageId: string, signal: AbortSignal): Promise<boolean> {
  return withImap(server, signal, async (client) => {
    const sent = (await client.list()).find(({ specialUse }) => specialUse === "\\Sent");
    if (!sent) return false;
    await client.mailboxOpen(sent.path, { readOnly: true });
    return ((await client.search({ header: { "message-id": messageId } })) || []).length > 0;
  });
}
