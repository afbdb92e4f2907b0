import { Health, readEnvironment } from "@hooman/channel-protocol/server";
import { expect, test } from "vitest";
import { fakeMail } from "../test/fake-mail.ts";
import { ANN, PASSWORD } from "../test/letters.ts";
import { launch } from "../test/start.ts";
import { withImap } from "./imap.ts";
import { Smtp } from "./outbound/smtp.ts";
import { variables } from "./settings.ts";

const USUAL = {
  EMAIL_ADDRESS: "a@b.test",
  EMAIL_IMAP_URL: "imaps://a:b@c.test",
  EMAIL_SMTP_URL: "smtps://c.test",
};
const read = (env) => readEnvironment({ ...USUAL, ...env }, variables);

test.each([
  [
    "imaps://a%40b.test:p%2Fw@Mail.test",
    { host: "mail.test", port: 993, tls: "implicit", auth: { user: "a@b.test", pass: "p/w" } },
  ],
  [
    "imap://a@b.test:1/p#w@?:%@mail.test/Bots/New",
    { port: 143, tls: "required", folder: "Bots/New", auth: { pass: "1/p#w@?:%" } },
  ],
  ["imap://a:b@127.0.0.1.mail.test", { tls: "required" }],
  ["imap://a:b@localhost:1143", { host: "127.0.0.1", port: 1143, tls: "optional" }],
  ["imap://a:b@[::1]", { host: "::1", tls: "optional" }],
])("%s is read", (url, server) => {
  expect(read({ EMAIL_IMAP_URL: url }).EMAIL_IMAP_URL).toMatchObject(server);
});

test.each([
  ["EMAIL_IMAP_URL", "smtps://a:hunter2@mail.test"],
  ["EMAIL_IMAP_URL", "imaps://hunter2.test"],
  ["EMAIL_SMTP_URL", "smtp://a:hunter2@mail.test?ignoreTLS=true"],
  ["EMAIL_SMTP_URL", "smtp://a:hunter2@mail.test:99999"],
  ["EMAIL_ADDRESS", "Agent <hunter2@b.test>"],
  ["EMAIL_ALLOW", "hunter2"],
  ["EMAIL_ALLOW", "*.hunter2.test"],
  ["EMAIL_DNS_SERVERS", "hunter2.test"],
])("%s=%s is refused by name, without its value", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(new RegExp(`^${name}(?!.*hunter2).* expected`));
});

test("where TLS is required, a server that offers none gets no password", async () => {
  const { env, imap, smtp } = await fakeMail();
  const { EMAIL_IMAP_URL, EMAIL_SMTP_URL } = read(env);
  const opening = withImap(
    { ...EMAIL_IMAP_URL, tls: "required" },
    new AbortController().signal,
    async () => {},
  );
  await expect(opening).rejects.toThrow("STARTTLS");
  const sender = new Smtp({ ...EMAIL_SMTP_URL, tls: "required" }, () => new Health({ status() {} }));
  await expect(sender.send({ to: ANN, text: "Hi" })).rejects.toThrow("STARTTLS");
  expect([imap.commands.join().includes("LOGIN"), smtp.logins]).toEqual([false, 0]);
});

test.each([
  ["EMAIL_IMAP_URL", (url) => url.replace("dummy", "wrong"), "refused the login in EMAIL_IMAP_URL"],
  ["EMAIL_IMAP_URL", (url) => `${url}/Missing`, "Could not open the folder Missing"],
  ["EMAIL_SMTP_URL", (url) => url.replace("smtp:", "smtps:"), "which EMAIL_SMTP_URL names"],
])("a wrong %s is the first status", async (name, spoil, detail) => {
  const { env } = await fakeMail();
  const host = await launch({ env: { ...env, [name]: spoil(env[name]) } });
  await host.status("down");
  expect(host.statuses[0].detail).toContain(detail);
});

test("while SMTP refuses the login, mail is heard, replies wait, and no error has the password", async () => {
  const { env, smtp, write } = await fakeMail();
  smtp.password = "another";
  const host = await launch({ env });
  await expect.poll(() => host.records.get("cursor")).toBeDefined();
  await write({ text: "hi" });
  const error = await host
    .reply({ text: "Hello", meta: (await host.nextEvent()).meta })
    .catch((error) => error);
  expect(error.data?.permanent).toBeUndefined();
  for (const text of [error.message, (await host.status("down")).detail])
    expect(text).toContain("Bad password [redacted]");
  smtp.password = PASSWORD;
  await host.status("ok");
});
