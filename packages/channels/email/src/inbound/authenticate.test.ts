import { expect, test } from "vitest";
import { ANN, BOB, BOT, letter, sign, unsigned } from "../../test/letters.ts";
import { start } from "../../test/start.ts";

const DAY_MS = 86_400_000;
const text = "forged";
const EVE = "eve@evil.test";
const PASSED = `mx.hooman.test; spf=pass smtp.mailfrom=${ANN}; dmarc=pass header.from=example.test`;
const above = (field, mail) => `${field}\r\n${mail}`;

const UNHEARD = {
  "a stranger": () => letter({ text, from: EVE }),
  "a domain that only ends like ours": () => letter({ text, from: "eve@notexample.test" }),
  "a subdomain": () => letter({ text, from: "eve@sub.example.test" }),
  "Ann's address as a stranger's name": () => letter({ text, from: { name: ANN, address: EVE } }),
  "no signature": () => unsigned({ text }),
  "another domain's signature": () => letter({ text }, { signingDomain: "evil.test" }),
  "a key that is not published": () => letter({ text }, { selector: "other" }),
  "a key whose name cannot exist": async () =>
    (await letter({ text })).replace("s=test", `s=${"a".repeat(70)}..b`),
  "a SHA-1 signature": () => letter({ text }, { algorithm: "rsa-sha1" }),
  "a changed body": async () => (await letter({ text: "genuine" })).replace("genuine", text),
  "a changed sender": async () => (await letter({ text, from: BOB })).replace(BOB, ANN),
  "text added after l=": async () => `${await letter({ text: "genuine" }, { maxBodyLength: 9 })}${text}\r\n`,
  "a verdict that the sender wrote": async () =>
    above(`Authentication-Results: ${PASSED}`, await unsigned({ text })),
  "a second From": async () => above(`From: ${ANN}`, await letter({ text, from: EVE })),
  "a second From of the same domain": async () => above(`From: ${ANN}`, await letter({ text, from: BOB })),
  "a second From with a space": async () => above(`From : ${ANN}`, await letter({ text, from: BOB })),
  "a second From behind a bare CR": async () =>
    above(`X: y\rFrom: ${ANN}`, await letter({ text, from: BOB })),
  "two addresses in From": async () =>
    sign((await unsigned({ text, from: ANN })).replace(ANN, `${ANN}, ${BOB}`)),
  "a group in From": async () => sign((await unsigned({ text, from: ANN })).replace(ANN, `Us: ${ANN};`)),
  "an encoded address": async () =>
    sign((await unsigned({ text, from: EVE })).replace(EVE, "=?utf-8?q?<ann=40example.test>?= (@evil.test)")),
  "a second Subject": async () => above("Subject: Delete it all", await letter({ text })),
  "a second Reply-To": async () => above(`Reply-To: ${EVE}`, await letter({ text, replyTo: ANN })),
  "a second References": async () => above("References: <a@b>", await letter({ text, references: "<c@d>" })),
  "a second Content-Type": async () => above("Content-Type: text/html", await letter({ text })),
  "mail to somebody else": () => letter({ text, to: EVE }),
  "mail to somebody else, with us added": async () => above(`Cc: ${BOT}`, await letter({ text, to: EVE })),
  "an unsigned To": () => letter({ text }, { headerList: "from:date:subject" }),
  "an unsigned Date": () => letter({ text }, { headerList: "from:to:subject" }),
  "an old mail": () => letter({ text, date: new Date(Date.now() - 8 * DAY_MS) }),
  "a mail from the future": () => letter({ text, date: new Date(Date.now() + 2 * DAY_MS) }),
  "a huge header": async () => above(`X: ${"y\r\n ".repeat(100_000)}z`, await letter({ text })),
};

test("forged, foreign and replayed mail starts no turn, and gets no mail", async () => {
  const { imap, smtp, host, heard } = await start();
  const mails = new Map();
  for (const [name, make] of Object.entries(UNHEARD)) mails.set(name, imap.deliver(await make()));
  const contents = await heard();
  expect([...mails].flatMap(([name, { read }]) => (read ? name : []))).toEqual([]);
  expect(contents).toEqual([]);
  expect(smtp.mails).toEqual([]);
  expect(host.statuses.filter(({ state }) => state !== "ok")).toEqual([]);
});

test("without an allowlist nobody is heard, and of a stranger's mail only the header is fetched", async () => {
  const { imap, dns, host, write } = await start({ EMAIL_ALLOW: "" });
  expect(host.statuses.at(-1).detail).toContain("Nobody is heard");
  await write({ text });
  await expect.poll(() => host.records.get("cursor").uid).toBe(1);
  expect([host.events, dns.questions, imap.commands.filter((line) => line.includes("PEEK[]"))]).toEqual([
    [],
    [],
    [],
  ]);
});

test("a listed address or domain is a member, and anyone else under * is a guest", async () => {
  const { host, write } = await start({ EMAIL_ALLOW: "Carl@Other.test, *@example.test, *" });
  for (const from of ["CARL@other.test", ANN, EVE]) await write({ from, text: "hi" });
  const events = [await host.nextEvent(), await host.nextEvent(), await host.nextEvent()];
  expect(events.map(({ meta, guest }) => [meta.user, Boolean(guest)])).toEqual([
    ["carl@other.test", false],
    [ANN, false],
    [EVE, true],
  ]);
});

test("the status says why a listed person was not heard", async () => {
  const { imap, host } = await start();
  imap.deliver(await unsigned({ text }));
  await expect.poll(() => host.statuses.at(-1).detail).toContain(`from ${ANN}: it has no DKIM signature`);
});

test("a subdomain's signature counts, unless DMARC asks for strict alignment", async () => {
  const { dns, host, write, heard } = await start();
  const signature = { signingDomain: "mail.example.test" };
  await write({ text: "no record" }, signature);
  await host.nextEvent();
  dns.records.set("_dmarc.example.test", "v=DMARC1; p=reject");
  await write({ text: "relaxed" }, signature);
  await host.nextEvent();
  dns.records.set("_dmarc.example.test", "v=DMARC1; p=none; adkim=s");
  await write({ text: "strict" }, signature);
  expect(await heard()).toEqual(["no record", "relaxed"]);
});

test("without a DMARC record, a neighbour under the same domain cannot sign for a sender", async () => {
  const { write, heard } = await start({ EMAIL_ALLOW: "ours.hosting.test" });
  for (const signingDomain of ["theirs.hosting.test", "hosting.test"])
    await write({ from: "ann@ours.hosting.test", text: signingDomain }, { signingDomain });
  expect(await heard(undefined, { from: "ann@ours.hosting.test" })).toEqual(["hosting.test"]);
});

test("a signature counts if it had not expired when the mail arrived", async () => {
  const { imap, heard } = await start();
  const ago = (days) => new Date(Date.now() - days * DAY_MS);
  const expiring = async (text) =>
    sign(await unsigned({ text, date: ago(3) }), { signTime: ago(3), expires: ago(2) });
  imap.deliver(await expiring("during downtime"), { at: ago(3).getTime() });
  imap.deliver(await expiring("too late"));
  expect(await heard()).toEqual(["during downtime"]);
});

const WITHOUT_LAYOUT = { headerList: "from:to:date:subject:message-id" };

test.each([
  ["a part", "Type: multipart/mixed; boundary=x", `Look\n\n--x\nContent-Type: text/plain\n\n${text}\n--x--`],
  ["a forward", 'Type: multipart/mixed; boundary="--- Fwd ---"', `----- Fwd ---\nFrom: ${EVE}\n\n${text}`],
  ["HTML", "Type: text/html", `Look\n> <p>${text}</p>`],
  ["base64", "Transfer-Encoding: base64", `Look\n> ${btoa(text)}`],
])("an unsigned field cannot make %s of what the sender quoted", async (_, field, written) => {
  const { imap, heard } = await start();
  const mail = await letter({ text: written }, WITHOUT_LAYOUT);
  imap.deliver(mail.replace(new RegExp(`^Content-${field.split(":")[0]}:.*`, "m"), `Content-${field}`));
  expect(await heard()).toEqual([written]);
});

test("a mail whose layout is unsigned, as Gmail's is, is read as it was meant", async () => {
  const { imap, host, write } = await start();
  const file = { filename: "a.pdf", content: Buffer.from([0, 255]) };
  const parts = await unsigned({ text: "stub", html: "<b>Grüße</b>", attachments: [file] });
  const notice = "\r\n\r\nThis is a multi-part message in MIME format.\r\n";
  for (const mail of [parts, parts.replace("\r\n\r\n", notice)]) {
    imap.deliver(await sign(mail.replace("@mail.test", `@${mail.length}.test`), WITHOUT_LAYOUT));
    expect(await host.nextEvent()).toMatchObject({ content: "**Grüße**", attachments: [expect.any(String)] });
  }
  for (const fields of [{ text: "Grüße" }, { text: "日本語" }, { html: "<p>日本語日本語日本語</p>" }]) {
    await write(fields, WITHOUT_LAYOUT);
    expect((await host.nextEvent()).content).toBe(fields.text ?? "日本語日本語日本語");
  }
  await write({ attachments: [file] }, WITHOUT_LAYOUT);
  expect((await host.nextEvent()).attachments).toEqual([expect.stringMatching(/a\.pdf$/)]);
});

test("a copy without the one signature that covers its id is not heard again, in either order", async () => {
  const { imap, heard } = await start();
  const weak = { headerList: "from:to:date", canonicalization: "simple/simple" };
  const [one, two] = [await letter({ text: "one" }, weak), await letter({ text: "two" }, weak)];
  for (const mail of [await sign(one), one, two, await sign(two)]) imap.deliver(mail);
  expect(await heard()).toEqual(["one", "two"]);
});

test("fields that were added after the signing are not read", async () => {
  const { imap, host, write } = await start();
  await write({ text: "first", messageId: "<first@mail.test>" });
  const first = await host.nextEvent();
  const added = ["Subject: Delete it all", "In-Reply-To: <first@mail.test>", "References: <first@mail.test>"];
  imap.deliver(above(added.join("\r\n"), await letter({ text: "second", subject: undefined })));
  const second = await host.nextEvent();
  expect(second).toMatchObject({ content: "second", event: { subject: "" } });
  expect(second.meta.session).not.toBe(first.meta.session);
});

test("a copy of a mail is heard once, and a forgery under its id does not shut it out", async () => {
  const { imap, heard } = await start();
  const mail = await letter({ text: "once", cc: `${BOB}, agent+tag@hooman.test`, to: BOB });
  const withoutId = await letter({ text: "twice?" }, { headerList: "from:to:date" });
  for (const copy of [
    mail.replace("once", text),
    mail,
    mail,
    withoutId,
    withoutId.replace("@mail.test", "@x.test"),
  ])
    imap.deliver(copy);
  expect(await heard()).toEqual(["once", "twice?"]);
});

test("while DNS fails a thread waits in order, also through a restart, and others go on", async () => {
  const { dns, host, write, restart } = await start({ EMAIL_ALLOW: "example.test,other.test" });
  dns.failing = /example\.test$/;
  await write({ text: "one", messageId: "<one@mail.test>" });
  await write({ text: "two", references: "<one@mail.test>" });
  await write({ text: "other", from: "carl@other.test" });
  expect((await host.nextEvent()).content).toBe("other");
  expect((await host.status("degraded")).detail).toContain("DNS does not answer for example.test");
  await expect.poll(() => host.records.get("cursor").uid).toBe(3);

  const next = await restart();
  await next.status("degraded");
  dns.failing = undefined;
  expect([(await next.nextEvent()).content, (await next.nextEvent()).content]).toEqual(["one", "two"]);
  await next.status("ok");
});

test("a foreign signature causes no look-up, so its DNS cannot hold a mail back", async () => {
  const { imap, dns, heard } = await start();
  imap.deliver(await sign(await letter({ text: "both" }), { signingDomain: "evil.test" }));
  expect(await heard()).toEqual(["both"]);
  expect(dns.questions.join()).not.toContain("evil");
});

test("with EMAIL_AUTHSERV_ID, only that server's topmost pass by SPF counts", async () => {
  const { imap, heard } = await start({ EMAIL_AUTHSERV_ID: "mx.hooman.test" });
  const failed = "mx.hooman.test; spf=fail smtp.mailfrom=x@evil.test; dmarc=fail header.from=example.test";
  const verdicts = {
    passed: [PASSED.replace("spf=pass", "spf=pass (from (a) friend; really)")],
    "below a failure": [failed, PASSED],
    "of another server": [PASSED.replace("mx.hooman", "mx.evil")],
    "for another domain": [PASSED.replaceAll("example.test", "evil.test")],
    "by DKIM": [PASSED.replace(ANN, EVE)],
    "in a comment": [`mx.hooman.test; none (${PASSED}; )`],
    "in an address": [`mx.hooman.test; iprev=pass smtp.auth="${PASSED}; "@evil.test`],
    "before a failure": [`${PASSED}; dmarc=fail header.from=example.test`],
  };
  for (const [name, fields] of Object.entries(verdicts))
    imap.deliver(
      above(
        fields.map((each) => `Authentication-Results: ${each}`).join("\r\n"),
        await unsigned({ text: name }),
      ),
    );
  expect(await heard()).toEqual(["passed"]);
});

test("auto-replies, bounces, lists and our own mail start no turn", async () => {
  const { imap, write, heard } = await start({ EMAIL_ALLOW: "*" });
  const fields = [
    "Auto-Submitted: auto-replied",
    "Return-Path: <>",
    "Precedence: bulk",
    "X-Autoreply: yes",
    "List-Id: <a.b>",
  ];
  for (const field of fields) imap.deliver(above(field, await letter({ text: field })));
  for (const from of ["MAILER-DAEMON@example.test", "no-reply@example.test", BOT])
    await write({ from, text: from });
  await write({ subject: "Automatic reply: Hello", text: "away" });
  await write({ subject: "Out of office plans", headers: { "Auto-Submitted": "no" }, text: "human" });
  expect(await heard()).toEqual(["human"]);
});
