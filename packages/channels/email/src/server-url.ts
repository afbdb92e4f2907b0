import { isIPv4 } from "node:net";
import { unescape as decode } from "node:querystring";
import * as z from "zod";

const PORTS = { imap: 143, imaps: 993, smtp: 587, smtps: 465 } as const;
/** `URL` cannot read this, because people paste passwords with `/`, `#` and `@` in them. The last `@` ends the login. */
const SERVER_URL =
  /^(?<scheme>[a-z]+):\/\/(?:(?<user>[^:]+):(?<pass>.+)@)?(?<host>[\w.-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?(?:\/(?<folder>[^?#@]*))?$/i;

export interface MailServer {
  readonly host: string;
  readonly port: number;
  /** TLS from the first byte, an upgrade that must succeed, or on loopback one that is taken if it is offered. */
  readonly tls: "implicit" | "required" | "optional";
  readonly auth?: { readonly user: string; readonly pass: string };
  readonly folder?: string;
  /** The password in each form that an error could repeat. */
  readonly secrets: readonly string[];
}

/** A variable such as `imaps://user:password@host:993/folder`. */
export function serverVariable(protocol: "imap" | "smtp"): z.ZodType<MailServer, string> {
  return z.string().transform((url, context) => {
    const server = readServerUrl(url, protocol);
    if (server && (server.auth || protocol === "smtp")) return server;
    context.addIssue(`expected ${protocol}s://USER:PASSWORD@HOST, or ${protocol}://… for STARTTLS`);
    return z.NEVER;
  });
}

function readServerUrl(url: string, protocol: "imap" | "smtp"): MailServer | undefined {
  const { scheme, user, pass, host: name, port: given, folder } = SERVER_URL.exec(url)?.groups ?? {};
  const kind = ([protocol, `${protocol}s`] as const).find((each) => each === scheme?.toLowerCase());
  if (!kind || !name || (folder && protocol === "smtp")) return undefined;
  const port = Number(given ?? PORTS[kind]);
  if (port < 1 || port > 65_535) return undefined;
  const host = name.toLowerCase().replace(/^\[|\]$/g, "");
  const tls = kind === protocol ? (isLoopback(host) ? "optional" : "required") : "implicit";
  const auth = user && pass ? { user: decode(user), pass: decode(pass) } : undefined;
  const encoded = auth ? [auth.pass, `\0${auth.user}\0${auth.pass}`].map(toBase64) : [];
  return {
    // nodemailer would ask DNS for this name, and send the password in the clear to whatever DNS answers.
    host: host === "localhost" && tls === "optional" ? "127.0.0.1" : host,
    port,
    tls,
    auth,
    folder: folder ? decode(folder) : undefined,
    secrets: auth && pass ? [pass, auth.pass, ...encoded] : [],
  };
}

/** The options that imapflow and nodemailer share. A bridge on loopback has a certificate that nobody has signed. */
export function connectionOptions({ host, port, tls, auth }: MailServer) {
  return {
    host,
    port,
    auth,
    secure: tls === "implicit",
    tls: { rejectUnauthorized: tls !== "optional" },
    connectionTimeout: 30_000,
  };
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

function toBase64(text: string): string {
  return Buffer.from(text).toString("base64");
}
