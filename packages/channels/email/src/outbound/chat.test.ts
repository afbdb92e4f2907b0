import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ANN, BOB, replyTo } from "../../test/letters.ts";
import { start } from "../../test/start.ts";

const refusal = (responseCode, message) => () =>
  Promise.reject(Object.assign(new Error(message), { responseCode }));

async function inThread(fields = {}) {
  const started = await start();
  await started.write({ text: "hi", messageId: "<hi@mail.test>", ...fields });
  return { ...started, meta: (await started.host.nextEvent()).meta };
}

function file(name, content) {
  const folder = mkdtempSync(join(tmpdir(), "hooman-email-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test("the answer goes to the sender alone, under the mail that it answers, as text and HTML", async () => {
  const { host, smtp, write, meta } = await inThread({
    cc: BOB,
    replyTo: "eve@evil.test",
    references: "<a@b>",
  });
  await write({ text: "later", references: "<a@b> <hi@mail.test>", subject: "Other" });
  await host.nextEvent();
  const text = "**Grüße** <b> 5*6*7\n.\nend";
  await host.reply({ text, meta });
  const mail = await smtp.next();
  expect(mail).toMatchObject({
    recipients: [ANN],
    subject: "Re: Hello",
    inReplyTo: "<hi@mail.test>",
    references: "<a@b> <hi@mail.test>",
    html: expect.stringContaining("<strong>Grüße</strong> &lt;b&gt; 5*6*7"),
  });
  expect(mail.text.trim()).toBe(text);
  expect(mail.raw).toMatch(/^Auto-Submitted: auto-replied\r$/m);
});

test("nothing in a subject, a file's name or a session becomes a header or a recipient", async () => {
  const subject = "=?utf-8?q?Hi=0D=0ABcc:_eve@evil.test=0D=0A=0D=0Abody?=";
  const { host, smtp, meta } = await inThread({
    subject: undefined,
    headers: { Subject: { prepared: true, value: subject } },
  });
  await host.reply({ text: "Yes", meta, attachments: [file('a"\r\nBcc: eve@evil.test', "a")] });
  const mail = await smtp.next();
  expect(mail).toMatchObject({ recipients: [ANN], subject: "Re: Hi Bcc: eve@evil.test body" });
  expect(mail.raw).not.toMatch(/^Bcc/im);
  for (const session of [
    "eve@evil.test",
    `eve@evil.test,${ANN}`,
    `x\r\nBcc ${ANN}`,
    `<eve@evil.test>${ANN}`,
    "",
  ])
    await expect(host.reply({ text: "No", meta: { session } })).rejects.toMatchObject({
      data: { permanent: true },
    });
  expect(smtp.mails).toHaveLength(1);
});

test("a bare address gets a new thread, and a reply to that brings its text along", async () => {
  const { host, smtp, write } = await start();
  await host.reply({ text: "# Disk full\n\nOn db1.", meta: { session: ANN } });
  const mail = await smtp.next();
  expect([mail.subject, mail.inReplyTo]).toEqual(["Disk full", undefined]);
  await write(replyTo(mail, "Which disk?"));
  expect((await host.nextEvent()).content).toMatch(/^Which disk\?.*> On db1\.$/s);
});

test("files go with their text, byte for byte, and one that is too large is named", async () => {
  const { host, smtp, meta } = await inThread();
  await host.reply({ text: "Here", meta, attachments: [file("Über.csv", "a\nb\r\n"), file("b.txt", "b")] });
  const { attachments } = await smtp.next();
  expect(attachments.map(({ filename, content }) => `${filename}: ${Buffer.from(content)}`)).toEqual([
    "Über.csv: a\nb\r\n",
    "b.txt: b",
  ]);
  const large = file("large.bin", "");
  truncateSync(large, 19 * 2 ** 20);
  await host.reply({ text: "And this", meta, attachments: [large, file("small.txt", "s")] });
  expect(smtp.mails.map(({ text }) => text.trim())).toEqual([
    "Here",
    "And this",
    "Could not send `large.bin`. The file is larger than 18 MB.",
    "small.txt",
  ]);
});

test("a reply whose confirmation was lost keeps its Message-ID, and is not repeated if the provider has filed it", async () => {
  const { host, imap, smtp, meta } = await inThread();
  const reply = { reply_id: "r1", text: "Done", meta };
  smtp.hooks.afterKeeping = refusal(421, "Closing");
  await expect(host.reply(reply)).rejects.toThrow();
  await expect(host.reply(reply)).rejects.toThrow();
  expect(smtp.mails[1].messageId).toBe(smtp.mails[0].messageId);
  imap.deliver(smtp.mails[0].raw, { folder: "Sent" });
  await host.reply(reply);
  await host.reply(reply);
  expect(smtp.mails).toHaveLength(2);
});

test.each([
  [550, "5.1.1 No such user", true],
  [450, "4.2.0 Greylisted", false],
  [550, "5.4.5 Daily sending quota exceeded", false],
])("after %i %s, giving up is %s", async (code, message, permanent) => {
  const { host, smtp } = await start();
  smtp.hooks.recipient = refusal(code, message);
  const error = await host.reply({ text: "Hi", meta: { session: ANN } }).catch((error) => error);
  expect([error.message, Boolean(error.data?.permanent)]).toEqual([
    expect.stringContaining(message),
    permanent,
  ]);
});

test("a reply to an approval answers that one alone, also after a restart", async () => {
  const { host, smtp, write, meta, restart } = await inThread();
  const first = host.askPermission({
    meta,
    approvers: [ANN],
    attachment: { name: "whole.txt", text: "all" },
  });
  const asked = await smtp.next();
  expect(asked.attachments).toMatchObject([{ filename: "whole.txt" }]);
  const second = host.askPermission({ meta, approvers: [ANN] });
  const other = await smtp.next();
  await write(replyTo(other, "No, use pnpm"));
  expect(await host.nextAnswer()).toEqual({
    request_id: second,
    behavior: "deny",
    reason: "use pnpm",
    user: ANN,
  });
  await expect.poll(() => host.records.get("cursor").uid).toBe(2);

  const next = await restart(() => write(replyTo(asked, "Yes\n\nSent from my iPhone")));
  next.askPermission({ request_id: first, meta, approvers: [ANN] });
  expect(await next.nextAnswer()).toMatchObject({ request_id: first, behavior: "allow_once" });
  expect([smtp.mails.length, next.events]).toEqual([2, []]);
});

test("no yes counts that is quoted, qualified, another person's, or a reply to another mail", async () => {
  const { host, smtp, write, heard, meta } = await inThread();
  await host.reply({ text: "Shall I go on?", meta });
  const answer = await smtp.next();
  host.askPermission({ meta, approvers: [ANN] });
  const asked = await smtp.next();
  const [verdict] = /yes \w{4}/.exec(asked.text);
  await write(replyTo(answer, "yes"));
  await write({ ...replyTo(asked, verdict), from: BOB });
  await write({ ...replyTo(asked, ""), text: "> yes" });
  await write({ ...replyTo(asked, ""), html: `<blockquote>${verdict}</blockquote>` });
  await write(replyTo(asked, "---------- Forwarded message ---------\nyes"));
  await write(replyTo(asked, "yes\n\nbut not on production"));
  await write(replyTo(asked, "yes"), { headerList: "from:to:date:message-id" });
  await write({ ...replyTo(asked, ""), text: "", subject: verdict });
  expect(await heard()).toHaveLength(9);
  expect(host.answers).toEqual([]);
  expect((await smtp.next()).text).toContain("this still waits");

  await write(replyTo(answer, verdict));
  expect(await host.nextAnswer()).toMatchObject({ behavior: "allow_once" });
  expect(smtp.mails).toHaveLength(3);
});

test("a late yes does not approve the next request", async () => {
  const { host, smtp, write, meta } = await inThread();
  const id = host.askPermission({ meta });
  const old = await smtp.next();
  host.resolve(id, "expired");
  host.askPermission({ meta });
  await smtp.next();
  await write(replyTo(old, "yes"));
  expect((await smtp.next()).text).toContain("no longer open");
  expect([host.answers, host.events.length]).toEqual([[], 1]);
});

test("a question takes the reply to it, also outside any thread, and no other mail", async () => {
  const { host, smtp, write, meta } = await inThread();
  host.askQuestion({ meta, question: "Which day?" });
  const asked = await smtp.next();
  await write({ text: "One more thing", inReplyTo: "<hi@mail.test>" });
  expect((await host.nextEvent()).content).toBe("One more thing");
  await write(replyTo(asked, "Monday,\nor Friday"));
  expect(await host.nextAnswer()).toMatchObject({ answer: "Monday,\nor Friday" });

  host.askQuestion({
    meta: { session: BOB },
    question: "Which?",
    options: [{ id: "answer_0", label: "This" }],
  });
  await write(replyTo(await smtp.next(), "1"));
  expect(await host.nextAnswer()).toMatchObject({ option_id: "answer_0", user: BOB });
});

test("what comes with an answer is also a message", async () => {
  const { host, smtp, write, meta } = await inThread();
  host.askQuestion({ meta, question: "Which error?" });
  const attachments = [{ filename: "screen.png", content: "png", cid: "screen" }];
  await write({ ...replyTo(await smtp.next(), "This"), html: 'This<img src="cid:screen">', attachments });
  expect(await host.nextAnswer()).toMatchObject({ answer: "This" });
  expect((await host.nextEvent()).attachments).toEqual([expect.stringMatching(/screen\.png$/)]);
});
