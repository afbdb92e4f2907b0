import { describeError } from "@hooman/channel-protocol/server";
import PostalMime, { type Attachment, type Email } from "postal-mime";
import { htmlToMarkdown } from "./html.ts";

/** Mail that is attached more deeply than this stays a file. */
const MAX_FORWARD_DEPTH = 2;
const SIGNATURE_TYPE = /^application\/(x-)?(pkcs7|pgp)-signature$/;

export interface MailFile {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** It is a picture within the text, which every reply in the thread repeats. */
  readonly embedded: boolean;
}

export interface Body {
  /** Markdown. */
  readonly text: string;
  /** The text of attached mails, and a line for whatever could not be read. The sender typed none of it. */
  readonly extras: readonly string[];
  readonly files: readonly MailFile[];
}

/** What a mail says and carries. One that cannot be read is named and passed on as a file. */
export async function readBody(source: Uint8Array<ArrayBuffer>): Promise<Body> {
  try {
    return await bodyOf(await parse(source), 0);
  } catch (error) {
    const extras = [`[This mail could not be read, and is attached as it came. ${describeError(error)}]`];
    return { text: "", extras, files: [{ name: "mail.eml", bytes: source, embedded: false }] };
  }
}

function parse(source: Uint8Array): Promise<Email> {
  return PostalMime.parse(source, { forceRfc822Attachments: true });
}

async function bodyOf(mail: Email, depth: number): Promise<Body> {
  const extras: string[] = [];
  const files: MailFile[] = [];
  for (const part of mail.attachments.filter(({ mimeType }) => !SIGNATURE_TYPE.test(mimeType))) {
    const bytes = new Uint8Array(part.content as ArrayBuffer);
    if (part.mimeType === "message/rfc822" && depth < MAX_FORWARD_DEPTH) {
      const attached = await parse(bytes);
      const inner = await bodyOf(attached, depth + 1);
      extras.push(`${forwardHeading(attached)}\n\n${inner.text}`, ...inner.extras);
      files.push(...inner.files);
    } else files.push({ name: nameOf(part), bytes, embedded: part.related === true });
  }
  return { text: textOf(mail), extras, files };
}

/** The HTML is what the sender saw. The plain text beside it may have lost its tables, or be only a stub. */
function textOf({ html, text = "" }: Email): string {
  const plain = text.replaceAll("\r\n", "\n").trim();
  try {
    return (html && htmlToMarkdown(html)) || plain;
  } catch (error) {
    if (plain && error instanceof RangeError) return plain;
    throw error;
  }
}

function forwardHeading({ from, date = "", subject = "" }: Email): string {
  const author = [from?.name, from?.address && `<${from.address}>`].filter(Boolean).join(" ");
  return `---------- Forwarded message ----------\nFrom: ${author}\nDate: ${date}\nSubject: ${subject}`;
}

function nameOf({ filename, mimeType }: Attachment): string {
  const extension = { "text/calendar": "ics", "message/rfc822": "eml" }[mimeType] ?? mimeType.split("/")[1];
  return filename || `attachment.${extension}`;
}
