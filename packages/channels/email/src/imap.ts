import { describeError } from "@hooman/channel-protocol/server";
import { ImapFlow } from "imapflow";
import { connectionOptions, type MailServer } from "./server-url.ts";

/** The mailbox is asked for news every minute, so a longer silence means that the connection is dead. */
const SILENT_MS = 90_000;

/** Runs `use` on a connection that is logged in, and closes it afterwards or when `signal` aborts. */
export async function withImap<T>(
  server: MailServer,
  signal: AbortSignal,
  use: (client: ImapFlow) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const client = new ImapFlow({
    ...connectionOptions(server),
    doSTARTTLS: server.tls === "required" || undefined,
    // Its default logger writes to stdout, which is the host's.
    logger: false,
    autoIdleDelay: 50,
    socketTimeout: SILENT_MS,
  });
  // An error also closes the connection, which fails the present command or the next.
  client.on("error", () => {});
  const close = (): void => client.close();
  signal.addEventListener("abort", close);
  try {
    await client.connect().catch((error) => {
      throw new Error(
        error.authenticationFailed
          ? `The IMAP server refused the login in EMAIL_IMAP_URL (${imapReason(error)}). Many providers want an app password.`
          : `Could not connect to ${server.host}:${server.port}, which EMAIL_IMAP_URL names: ${imapReason(error)}`,
      );
    });
    return await use(client);
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}

/** imapflow's message for whatever the server refuses is "Command failed". */
export function imapReason(error: unknown): string {
  return (error as { responseText?: string }).responseText ?? describeError(error);
}
