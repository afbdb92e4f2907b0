import { readFileSync } from "node:fs";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { Health, readEnvironment } from "@hooman/channel-protocol/server";
import { expect, onTestFinished, test } from "vitest";
import { startDovecot } from "../test/dovecot.ts";
import { ANN, BOT } from "../test/letters.ts";
import { withImap } from "./imap.ts";
import { Smtp } from "./outbound/smtp.ts";
import { variables } from "./settings.ts";

test("where TLS is required, STARTTLS works only with a certificate that is trusted", async () => {
  const { env, certificate, smtp } = await startDovecot();
  const { EMAIL_IMAP_URL, EMAIL_SMTP_URL } = readEnvironment(env, variables);
  const { signal } = new AbortController();
  const logIn = () =>
    withImap({ ...EMAIL_IMAP_URL, tls: "required" }, signal, async (client) => client.secureConnection);
  const sender = new Smtp({ ...EMAIL_SMTP_URL, tls: "required" }, () => new Health({ status() {} }));
  const send = () => sender.send({ from: BOT, to: ANN, text: "Hi" });
  await expect(logIn()).rejects.toThrow("self-signed certificate");
  await expect(send()).rejects.toThrow("self-signed certificate");

  const usual = getCACertificates();
  onTestFinished(() => setDefaultCACertificates(usual));
  setDefaultCACertificates([readFileSync(certificate)]);
  expect(await logIn()).toBe(true);
  await send();
  expect(smtp.mails).toMatchObject([{ recipients: [ANN] }]);
});
