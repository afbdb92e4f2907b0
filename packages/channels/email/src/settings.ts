import { isIP } from "node:net";
import { listVariable, setupHints } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { normalizeAddress, normalizeDomain } from "./address.ts";
import { serverVariable } from "./server-url.ts";

function readBy(read: (text: string) => string | undefined, expected: string): z.ZodType<string, string> {
  return z
    .string()
    .transform(read)
    .pipe(z.string(`expected ${expected}`));
}

function allowEntry(text: string): string | undefined {
  const domain = normalizeDomain(text.replace(/^\*?@/, ""));
  if (domain?.includes(".")) return `@${domain}`;
  return text === "*" ? text : normalizeAddress(text);
}

function dnsServer(text: string): string | undefined {
  const [, v4, v6, port = 53] = /^(?:([\d.]+)|\[(.+)\]):(\d+)$/.exec(text) ?? [];
  return isIP(v4 ?? v6 ?? text) && Number(port) > 0 && Number(port) < 65_536 ? text : undefined;
}

export const variables = {
  EMAIL_ADDRESS: readBy(normalizeAddress, "an address alone, such as agent@example.com")
    .describe("Give it an account of its own, such as agent@example.com.")
    .register(setupHints, { ask: "The agent's email address" }),
  EMAIL_IMAP_URL: serverVariable("imap")
    .describe("Write it as imaps://USER:PASSWORD@imap.example.com")
    .register(setupHints, { ask: "Where it reads mail", secret: true }),
  EMAIL_SMTP_URL: serverVariable("smtp")
    .describe("Write it as smtps://USER:PASSWORD@smtp.example.com, or with smtp:// for port 587")
    .register(setupHints, { ask: "Where it sends mail", secret: true }),
  EMAIL_ALLOW: listVariable(
    readBy(allowEntry, "addresses such as ann@example.com, domains such as example.com, or *"),
  ).register(setupHints, {
    ask: "The addresses or domains that may write to it, with commas between them",
    optional: true,
  }),
  EMAIL_AUTHSERV_ID: readBy(normalizeDomain, "a name such as mx.google.com").optional(),
  EMAIL_DNS_SERVERS: listVariable(readBy(dnsServer, "IP addresses, such as 10.0.0.2 or 127.0.0.1:5353")),
};

export type Settings = z.output<z.ZodObject<typeof variables>>;
