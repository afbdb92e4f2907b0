import { noteRecent, readRecent } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";
import { digest, REMEMBERED_MS } from "../threads.ts";
import type { Headers } from "./headers.ts";

/** What tells a mail from every other, and so finds its copies. */
export interface Identity {
  readonly id: string;
  /** Names the date and body, which every signature that counts must cover. */
  readonly words: string;
  /** The id and subject. A copy may lack them, since anyone can take away the signature that covers them. */
  readonly labels: readonly (string | null)[];
}

export function identityOf(author: string, vouched: Headers, source: Buffer): Identity {
  const [messageId = null] = vouched.messageIds("message-id");
  // A signature may allow white space to change.
  const body = source.toString("latin1", source.indexOf("\r\n\r\n") + 4).replace(/[ \t\r\n]+/g, "");
  const words = digest(author, Date.parse(vouched.get("date") ?? ""), body);
  const labels = [messageId, vouched.subject.replace(/\s/g, "") || null];
  return { id: digest(author, messageId ?? [words, labels]), words, labels };
}

export async function wasHeard(records: Records, { id, words, labels }: Identity): Promise<boolean> {
  if (await readRecent(records, `heard/${id}`)) return true;
  const earlier = (await readRecent(records, `words/${words}`)) as Identity["labels"] | undefined;
  return earlier?.every((label, at) => !label || !labels[at] || digest(labels[at]) === label) ?? false;
}

export function noteHeard({ id, words, labels }: Identity): Record<string, unknown> {
  const digests = labels.map((label) => label && digest(label));
  return { ...noteHeardId(id), ...noteRecent(`words/${words}`, digests, REMEMBERED_MS) };
}

export function noteHeardId(id: string): Record<string, unknown> {
  return noteRecent(`heard/${id}`, true, REMEMBERED_MS);
}
