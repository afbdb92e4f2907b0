import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished, vi } from "vitest";
import { BOT, PASSWORD } from "./letters.ts";

/** An SMTP server on loopback that keeps what it is sent. */
export class SmtpSink {
  /** Parsed, with the envelope's `recipients` and the `raw` text. */
  readonly mails = [];
  /** Each may wait, or throw an error with a `responseCode`. */
  readonly hooks: { recipient?; beforeKeeping?; afterKeeping? } = {};
  password = PASSWORD;
  logins = 0;
  port = 0;
  #taken = 0;

  async start(options = {}) {
    const settle = (work, done) => Promise.try(work).then(() => done(), done);
    const server = new SMTPServer({
      disabledCommands: ["STARTTLS"],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 1,
      onAuth: ({ username, password }, _session, done) => {
        this.logins++;
        if (username === BOT && password === this.password) done(null, { user: username });
        else done(new Error(`Bad password ${password}`));
      },
      onRcptTo: (_address, _session, done) => settle(() => this.hooks.recipient?.(), done),
      onData: (stream, { envelope }, done) =>
        settle(async () => {
          const raw = await buffer(stream);
          const recipients = envelope.rcptTo.map(({ address }) => address);
          const mail = { ...(await PostalMime.parse(raw)), recipients, raw: raw.toString() };
          await this.hooks.beforeKeeping?.(mail);
          this.mails.push(mail);
          await this.hooks.afterKeeping?.(mail);
        }, done),
      ...options,
    });
    // A client that is killed resets its connection.
    server.on("error", () => {});
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.port = server.server.address().port;
    onTestFinished(() => void server.close());
    return this;
  }

  /** The first mail that this has not returned yet. */
  next() {
    const index = this.#taken++;
    return vi.waitUntil(() => this.mails[index], { timeout: 30_000, interval: 5 });
  }
}
