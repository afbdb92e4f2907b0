import { isUtf8 } from "node:buffer";
import { addressParser, decodeWords } from "postal-mime";
import { normalizeAddress } from "../address.ts";
import { Ignored } from "./errors.ts";

const MAX_HEADER_BYTES = 256 * 2 ** 10;
const MAX_FIELDS = 1000;
/** Of a subject or a name. */
const LONGEST_TEXT = 1000;
/** A signature covers the last field of a name, while readers show the first. So a second one is a way to forge. */
const SINGLE_FIELDS = [
  ...["from", "to", "cc", "reply-to", "subject", "date", "message-id", "in-reply-to", "references"],
  ...["content-type", "content-transfer-encoding", "content-disposition"],
];
const FIELD = /^([!-9;-~]+):([^\r\n]*(?:\r\n[ \t][^\r\n]*)*)$/;
/** Printable ASCII alone, so that an id can go into a header of ours as it is. */
const MESSAGE_ID = /<[!-;=?-~]{1,900}>/g;

/** A mail's header fields, read so strictly that no other parser could see different ones. */
export class Headers {
  readonly #fields: readonly (readonly [name: string, value: string])[];

  private constructor(fields: readonly (readonly [string, string])[]) {
    this.#fields = fields;
  }

  /** `source` is a mail, or as much of its start as holds the header. */
  static read(source: Buffer): Headers {
    const end = source.indexOf("\r\n\r\n");
    const block = source.subarray(0, end === -1 ? undefined : end);
    const lines = block.length < MAX_HEADER_BYTES ? decodeRaw(block).split(/\r\n(?![ \t])/) : undefined;
    if (!lines || lines.length > MAX_FIELDS) throw new Ignored("its header is too large.");
    const fields = lines.filter(Boolean).map((line) => {
      const [, name, value = ""] = FIELD.exec(line) ?? [];
      if (!name) throw new Ignored("its header is malformed.");
      return [name.toLowerCase(), value.replaceAll("\r\n", "").trim()] as const;
    });
    return new Headers(fields);
  }

  /** The topmost field of this name. */
  get(name: string): string | undefined {
    return this.all(name)[0];
  }

  all(name: string): string[] {
    return this.#fields.flatMap(([each, value]) => (each === name ? [value] : []));
  }

  only(names: readonly string[]): Headers {
    return new Headers(this.#fields.filter(([name]) => names.includes(name)));
  }

  /** The name of a field that may stand once, and stands more often. */
  get doubled(): string | undefined {
    return SINGLE_FIELDS.find((name) => this.all(name).length > 1);
  }

  /** Whom the mail claims to be from, if that is one plain address. */
  get author(): { address: string; name: string } | undefined {
    const [first, ...others] = addressParser(this.get("from") ?? "");
    const address = first?.address && others.length === 0 && normalizeAddress(first.address);
    return address ? { address, name: oneLine(first.name) } : undefined;
  }

  get subject(): string {
    return oneLine(decodeWords(this.get("subject") ?? ""));
  }

  /** The ids of the mails that this one follows, the oldest first and its parent last. */
  get ancestors(): string[] {
    const [parent] = this.messageIds("in-reply-to");
    const references = this.messageIds("references");
    return parent ? [...references.filter((id) => id !== parent), parent] : references;
  }

  addresses(name: "to" | "cc"): string[] {
    const mailboxes = addressParser(this.get(name) ?? "", { flatten: true });
    return mailboxes.flatMap(({ address = "" }) => normalizeAddress(address) ?? []);
  }

  messageIds(name: "message-id" | "in-reply-to" | "references"): string[] {
    return this.get(name)?.match(MESSAGE_ID) ?? [];
  }
}

/** Text that is not encoded is UTF-8, or from an old program Latin-1. */
function decodeRaw(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

function oneLine(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .trim()
    .slice(0, LONGEST_TEXT)
    .toWellFormed();
}
