import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import type { Meta } from "@hooman/channel-protocol";
import { parseMarkdown, toHtml } from "@hooman/channel-protocol/markdown";
import { type Chat, PermanentError, type ReplyPart, readUpload } from "@hooman/channel-protocol/server";
import type { Attachment } from "nodemailer";
import { domainOf, isListed, normalizeAddress } from "../address.ts";
import type { Settings } from "../settings.ts";
import { digest, type Place, shortened, type Threads, userOf } from "../threads.ts";
import type { Smtp } from "./smtp.ts";

/** For all the files of one mail. Encoded, this is just under the 25 MB that most providers accept. */
const MAX_FILE_BYTES = 18 * 2 ** 20;
const LONGEST_OWN_SUBJECT = 70;

export interface Post {
  readonly smtp: Smtp;
  readonly threads: Threads;
  /** Whether the account's folder of sent mail has this one. */
  wasSent(messageId: string): Promise<boolean>;
}

interface Letter {
  /** Markdown. */
  readonly text: string;
  readonly files?: Attachment[];
  readonly part?: ReplyPart;
  readonly request?: Place["request"];
}

/** How to write to a person: in their thread, to them alone, and only if they are on the allowlist. */
export function emailChat(
  { EMAIL_ADDRESS: own, EMAIL_ALLOW }: Settings,
  { smtp, threads, wasSent }: Post,
): Chat {
  /** A part has the same id on every attempt, by which the recipient's server can tell a repeat. */
  const messageIdOf = (part?: ReplyPart): string =>
    `<${part ? digest(own, part.replyId, part.index) : randomUUID()}@${domainOf(own)}>`;

  async function post(to: Meta, { text, files, part, request }: Letter): Promise<void> {
    const given = userOf(to.session ?? "");
    const address = normalizeAddress(given);
    if (!address || !isListed(EMAIL_ALLOW, address))
      throw new PermanentError(`${JSON.stringify(given)} is not an address that EMAIL_ALLOW admits.`);
    const session = address + to.session?.slice(given.length);
    const parent = await threads.parentIn(session, to.thread);
    const messageId = messageIdOf(part);
    // Noted first, since a reply can arrive before the server has confirmed the mail.
    await threads.noteSent(messageId, { session, request });
    await smtp.send({
      from: { name: "", address: own },
      to: { name: "", address },
      messageId,
      subject: parent ? replySubject(parent.subject) : ownSubject(text),
      inReplyTo: parent?.references.at(-1),
      references: parent && shortened(parent.references),
      headers: {
        // RFC 3834, and Exchange's own way to say the same: no program is to answer this.
        "Auto-Submitted": parent ? "auto-replied" : "auto-generated",
        "X-Auto-Response-Suppress": "All",
      },
      text,
      html: `<div dir="auto">${toHtml(parseMarkdown(text))}</div>`,
      attachments: files,
    });
  }

  return {
    chatOf: userOf,
    send: (to, text, part) => post(to, { text, part }),
    sendFile: async (to, path, part) =>
      post(to, { text: basename(path), files: await readFiles([path]), part }),
    sendWithFiles: async (to, text, paths, part) => post(to, { text, files: await readFiles(paths), part }),
    holds: (_to, part) => wasSent(messageIdOf(part)),
    ask: (to, text, { key, kind, expiresAt, attachment: whole }) =>
      post(to, {
        text: `${text}\n\nThis is open until ${new Date(expiresAt).toUTCString()}.`,
        files: whole && [attachment(whole.name, Buffer.from(whole.text))],
        request: { key, kind },
      }),
  };
}

async function readFiles(paths: readonly string[]): Promise<Attachment[]> {
  const files: Attachment[] = [];
  let room = MAX_FILE_BYTES;
  for (const path of paths) {
    const upload = await readUpload(path, room);
    room -= upload.size;
    files.push(attachment(upload.name, Buffer.from(await upload.arrayBuffer()), upload.type));
  }
  return files;
}

/** In any other encoding, the line ends of a text file would change on the way. */
function attachment(filename: string, content: Buffer, type?: string): Attachment {
  return {
    filename,
    content,
    contentType: type || undefined,
    contentDisposition: "attachment",
    contentTransferEncoding: "base64",
  };
}

function replySubject(subject: string): string {
  return /^re:/i.test(subject) ? subject : `Re: ${subject}`.trim();
}

/** For a mail that begins a thread, such as the report of a job: its first line. */
function ownSubject(markdown: string): string {
  const [line = ""] = markdown.trim().split("\n", 1);
  const text = line.replace(/^#+ |\*\*|`/g, "");
  return text.length > LONGEST_OWN_SUBJECT ? `${text.slice(0, LONGEST_OWN_SUBJECT).toWellFormed()}…` : text;
}
