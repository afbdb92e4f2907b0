// Some domains, such as Gmail's, sign the body but not the fields that say how to read it. Whoever has a copy could
// change those, so that a passage of their own which the sender quoted passes for the whole mail.
import type { Headers } from "./headers.ts";

const LAYOUT_FIELDS = ["content-type", "content-transfer-encoding", "content-disposition"];
const START_BYTES = 2000;
const MEDIA_TYPE = /^([\w.+-]+\/[\w.+-]+)\s*(;.*)?$/;
/** Only a notice such as "This is a multi-part message in MIME format" may stand before the first part. */
const FIRST_BOUNDARY =
  /^\s*(?:(?:(?!\n--).){0,100}MIME(?:(?!\n--).){0,200}\n)?--([^\r\n"\\]+)\r\n(?:content-|mime-version:)/is;

/** The mail's body, under those of its unsigned layout fields that the body bears out. Else it is plain text. */
export function withVouchedLayout(
  source: Buffer<ArrayBuffer>,
  claimed: Headers,
  vouched: Headers,
): Buffer<ArrayBuffer> {
  const end = source.indexOf("\r\n\r\n");
  if (end === -1 || LAYOUT_FIELDS.every((name) => claimed.get(name) === vouched.get(name))) return source;
  const body = source.subarray(end + 4);
  const encoding = vouched.get("content-transfer-encoding") ?? evidentEncoding(claimed, body);
  const type = vouched.get("content-type") ?? evidentType(claimed, body, /^base64/i.test(encoding));
  const isText = /^(text\/(plain|html)|multipart\/)/i.test(type);
  const disposition = (isText ? vouched : claimed).get("content-disposition") ?? "inline";
  const fields = [type, encoding, disposition].map((value, at) => `${LAYOUT_FIELDS[at]}: ${value}\r\n`);
  return Buffer.concat([Buffer.from(`${fields.join("")}\r\n`), body]);
}

function evidentEncoding(claimed: Headers, body: Buffer): string {
  const encoding = claimed.get("content-transfer-encoding")?.toLowerCase();
  const isBase64 = encoding === "base64" && !/[^a-z\d+/=\r\n]/i.test(body.toString("latin1"));
  return isBase64 || encoding === "quoted-printable" ? encoding : "8bit";
}

function evidentType(claimed: Headers, body: Buffer, isBase64: boolean): string {
  const [, name = "", parameters = ""] = MEDIA_TYPE.exec(claimed.get("content-type") ?? "") ?? [];
  const type = name.toLowerCase();
  const raw = body.toString("latin1", 0, START_BYTES);
  if (type.startsWith("multipart/")) {
    const [, boundary] = FIRST_BOUNDARY.exec(raw) ?? [];
    return boundary ? `${type}; boundary="${boundary}"` : "text/plain";
  }
  const start = isBase64 ? Buffer.from(raw, "base64").toString() : raw;
  const isEvident = type === "text/html" ? /^\s*</.test(start) : isBase64 || type.startsWith("text/");
  return (type && isEvident ? type : "text/plain") + parameters;
}
