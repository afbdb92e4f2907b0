import { describeError, type Health, PermanentError, retry } from "@hooman/channel-protocol/server";
import { createTransport, type NodemailerError, type SendMailOptions, type Transporter } from "nodemailer";
import { connectionOptions, type MailServer } from "../server-url.ts";

/** Gmail refuses with 550 when the day's quota is used up. */
const OVER_QUOTA = /\b5\.4\.5\b/;
const LOGIN_REQUIRED = 530;

/** Sends mail, and reports how the server is. */
export class Smtp {
  readonly #server: MailServer;
  readonly #health: () => Health;
  readonly #transport: Transporter;

  constructor(server: MailServer, health: () => Health) {
    this.#server = server;
    this.#health = health;
    this.#transport = createTransport({
      ...connectionOptions(server),
      requireTLS: server.tls === "required",
      disableFileAccess: true,
      disableUrlAccess: true,
    });
  }

  /** Resolves after one try to log in. If that failed, it goes on trying, so that the status recovers. */
  check(signal: AbortSignal): Promise<unknown> {
    return new Promise((resolve) => {
      const attempt = (): Promise<void> => this.#reporting(this.#transport.verify());
      retry(attempt, signal, resolve).then(resolve, resolve);
    });
  }

  /** Makes one attempt. What the server refuses for good is a `PermanentError`. */
  send(mail: SendMailOptions): Promise<void> {
    return this.#reporting(this.#transport.sendMail(mail));
  }

  async #reporting(call: Promise<unknown>): Promise<void> {
    try {
      await call;
    } catch (error) {
      const { code, command, responseCode = 0, response = "" } = error as NodemailerError;
      const reason = describeError(error);
      // A refusal of one mail or recipient says nothing about the server. One of our login or address can be fixed.
      if ((command === "RCPT TO" || code === "EMESSAGE") && responseCode !== LOGIN_REQUIRED) {
        const passing = Math.trunc(responseCode / 100) === 4 || OVER_QUOTA.test(response);
        throw new (passing ? Error : PermanentError)(`The SMTP server refused the mail: ${reason}`);
      }
      const { host, port } = this.#server;
      const fault =
        code === "EAUTH"
          ? `The SMTP server refused the login in EMAIL_SMTP_URL (${reason}). Many providers want an app password.`
          : `Could not send through ${host}:${port}, which EMAIL_SMTP_URL names: ${reason}`;
      this.#health().fail("smtp", "down", fault);
      throw new Error(fault);
    }
    if (this.#health().failing("smtp")) this.#health().recover("smtp");
  }
}
