import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { ANN, BOB, BOT, replyTo, sign, unsigned } from "../../test/letters.ts";
import { start } from "../../test/start.ts";

test("a thread is one conversation, whose history is not repeated, and a new mail is another", async () => {
  const { host, smtp, write } = await start();
  await write({ text: "one", cc: BOB, subject: "Plans" });
  const first = await host.nextEvent();
  expect(first).toMatchObject({
    private: true,
    meta: { user: ANN },
    event: { subject: "Plans", from: { name: "Ann Lee", address: ANN }, to: [BOT], cc: [BOB] },
  });
  await host.reply({ text: "An answer", meta: first.meta });
  const answer = await smtp.next();
  await write(replyTo(answer, "two"));
  await write({ ...replyTo(answer, "/new\n\n-- \nAnn"), references: undefined });
  await write({ text: "", subject: "Plans" });
  const [second, third, fourth] = [await host.nextEvent(), await host.nextEvent(), await host.nextEvent()];
  expect([second.content, third.content, fourth.content]).toEqual(["two", "/new", "Plans"]);
  expect([second, third, fourth].map(({ meta }) => meta.session === first.meta.session)).toEqual([
    true,
    true,
    false,
  ]);
});

test("a forward below a command is not lost", async () => {
  const { host, write } = await start();
  const text = "/new\n\n---------- Forwarded message ---------\nThe disk is full.";
  await write({ text });
  expect((await host.nextEvent()).content).toBe(text);
});

test("someone who names another's mail gets a conversation of their own", async () => {
  const { host, smtp, write } = await start();
  await write({ text: "a secret", subject: "Salary" });
  const ann = await host.nextEvent();
  await host.reply({ text: "Noted", meta: ann.meta });
  await write({ ...replyTo(await smtp.next(), "What did she say?"), from: BOB, subject: "Hi" });
  const bob = await host.nextEvent();
  expect(bob.meta.session).toMatch(/^bob@example\.test:/);
  await host.reply({ text: "Nothing", meta: { ...bob.meta, thread: ann.meta.thread } });
  expect(await smtp.next()).toMatchObject({ recipients: [BOB], subject: "Re: Hi" });
});

test("someone who brings the agent into a thread passes its history on", async () => {
  const { host, write } = await start();
  const earlier = { to: [{ address: ANN }], messageId: "<bob@mail.test>", text: "Shall we meet at 3?" };
  await write(replyTo(earlier, "Please book this."));
  expect((await host.nextEvent()).content).toContain("> Shall we meet at 3?");
});

test.each([
  ["iso-8859-1", "quoted-printable", "Gr=FC=DFe", "Grüße"],
  ["windows-1252", "8bit", "\x80 5 \x93ok\x94", "€ 5 “ok”"],
  ["shift_jis", "base64", "k/qWe4zq", "日本語"],
  ["iso-2022-jp", "7bit", "\x1b$BF|K\\\x1b(B", "日本"],
  ["utf-8; format=flowed", "7bit", "one \r\nline", "one line"],
])("text in %s is read", async (charset, encoding, body, expected) => {
  const { imap, host } = await start();
  const type = `Content-Type: text/plain; charset=${charset}\r\nContent-Transfer-Encoding: ${encoding}`;
  const head = `From: ${ANN}\r\nTo: ${BOT}\r\nDate: ${new Date().toUTCString()}\r\nSubject: =?koi8-r?B?8NLJ18XU?=`;
  imap.deliver(await sign(`${head}\r\n${type}\r\n\r\n${body}\r\n`));
  expect(await host.nextEvent()).toMatchObject({ content: expected, event: { subject: "Привет" } });
});

test("files arrive whole under safe names, an attached mail is read, and an embedded picture comes once", async () => {
  const { host, write } = await start();
  const bytes = Buffer.from([0, 255, 13, 10, 10]);
  const logo = { filename: "logo.png", content: bytes, cid: "logo" };
  const html = '<p>See <b>this</b><img src="cid:logo"></p>';
  const forwarded = await unsigned({
    from: BOB,
    text: "From Bob",
    attachments: [{ filename: "b.txt", content: "b" }],
  });
  const attachments = [
    logo,
    { filename: "../../Über.bin", content: bytes },
    { filename: "m.eml", content: forwarded },
  ];
  await write({ messageId: "<a@mail.test>", text: "Open this in a browser", html, attachments });
  const first = await host.nextEvent();
  expect(first.content).toMatch(/^See \*\*this\*\*\n\n-+ Forwarded message -+\nFrom: <bob@.*From Bob$/s);
  expect(first.attachments.map((path) => basename(path))).toEqual(["logo.png", "_.._Über.bin", "b.txt"]);
  expect(readFileSync(first.attachments[1])).toEqual(bytes);
  await write({ references: "<a@mail.test>", html, attachments: [logo] });
  expect(await host.nextEvent()).toMatchObject({
    attachments: [],
    content: "See **this**",
  });
});

test("what is too long, too many or unreadable is named, and the mail is heard", async () => {
  const { host, write } = await start();
  const text = "A long line of a log.\n".repeat(6000).trim();
  await write({ text, attachments: Array.from({ length: 52 }, () => ({ filename: "a.txt", content: "a" })) });
  const long = await host.nextEvent();
  expect(long.content).toMatch(/\[The whole text is in mail\.md\.\]\n\n\[3 more files are left out\.\]$/);
  expect(readFileSync(long.attachments[0], "utf8")).toBe(text);
  await write({ html: "<div>".repeat(5000) });
  expect(await host.nextEvent()).toMatchObject({
    content: expect.stringContaining("could not be read"),
    attachments: [expect.stringMatching(/mail\.eml$/)],
  });
});
