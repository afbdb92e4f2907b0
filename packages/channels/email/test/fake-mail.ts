import { FakeDns } from "./dns.ts";
import { FakeImap } from "./fake-imap.ts";
import { BOT, letter, PASSWORD } from "./letters.ts";
import { SmtpSink } from "./smtp-sink.ts";

export function environment(imapPort: number, smtpPort: number, dns: FakeDns) {
  return {
    EMAIL_ADDRESS: BOT,
    EMAIL_IMAP_URL: `imap://${BOT}:${PASSWORD}@127.0.0.1:${imapPort}`,
    EMAIL_SMTP_URL: `smtp://${encodeURIComponent(BOT)}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${smtpPort}`,
    EMAIL_ALLOW: "example.test",
    EMAIL_DNS_SERVERS: dns.address,
  };
}

/** A mail provider within this process. */
export async function fakeMail() {
  const [imap, smtp, dns] = await Promise.all([
    new FakeImap().start(),
    new SmtpSink().start(),
    new FakeDns().start(),
  ]);
  const write = async (fields = {}, signature = {}) => imap.deliver(await letter(fields, signature));
  return { imap, smtp, dns, write, env: environment(imap.port, smtp.port, dns) };
}
