import { checkChannel } from "@hooman/channel-protocol/testing";
import { expect, test } from "vitest";
import { fakeMail } from "../../test/fake-mail.ts";
import { letter } from "../../test/letters.ts";
import { launch, start } from "../../test/start.ts";
import { serve } from "../index.ts";

const DAY_MS = 86_400_000;

test("a first start answers neither the old inbox, nor a copy of it, nor the same under new numbers", async () => {
  const { imap, env, write } = await fakeMail();
  const old = await letter({ text: "old" });
  imap.deliver(old);
  const host = await launch({ env });
  await host.status("ok");
  imap.deliver(old);
  await write({ text: "new" });
  await host.nextEvent();
  await expect.poll(() => imap.folders.INBOX.at(-1).read).toBe(true);
  imap.renumber();
  await write({ text: "newer" });
  await host.nextEvent();
  expect(host.events.map(({ content }) => content)).toEqual(["new", "newer"]);
});

test("a mail stays unread and ahead of the cursor until the host has it, and comes again under the same id", async () => {
  const { host, write, restart } = await start();
  host.acks = false;
  const mail = await write({ text: "hi" });
  const { id } = await host.nextEvent();
  expect([mail.read, host.records.get("cursor").uid]).toEqual([false, 0]);
  const next = await restart();
  expect(await next.nextEvent()).toMatchObject({ id, content: "hi" });
  await expect.poll(() => mail.read).toBe(true);
});

test("mail from weeks of downtime is heard in order, also if someone has read it", async () => {
  const { imap, heard, restart } = await start();
  const next = await restart(async () => {
    const at = Date.now() - 20 * DAY_MS;
    imap.deliver(await letter({ text: "one", date: new Date(at) }), { at }).read = true;
    imap.deliver(await letter({ text: "two" }));
  });
  expect(await heard(next)).toEqual(["one", "two"]);
});

test("when the server numbers its mail anew, only what came meanwhile is heard", async () => {
  const { imap, write, heard, restart } = await start();
  const mails = [await write({ text: "one" }), await write({ text: "two" }), await write({ text: "three" })];
  await expect.poll(() => mails[2].read).toBe(true);
  const next = await restart(async () => {
    imap.folders.INBOX.splice(0, 2);
    await write({ text: "four" });
    imap.renumber();
  });
  expect(await heard(next)).toEqual(["four"]);
});

test("the old inbox stays unanswered if the server's new numbers are in another order", async () => {
  const { imap, env, write } = await fakeMail();
  const at = Date.now() - 30 * DAY_MS;
  imap.deliver(await letter({ text: "old", date: new Date(at) }), { at });
  const host = await launch({ env });
  await host.status("ok");
  await host.kill();
  await write({ text: "missed" });
  imap.folders.INBOX.reverse();
  imap.renumber();
  await write({ text: "the end" });
  const next = await launch({ env, records: host.records });
  expect([(await next.nextEvent()).content, (await next.nextEvent()).content]).toEqual(["missed", "the end"]);
});

test("mail is pushed, and what came while the connection was down is heard", async () => {
  const { imap, host, write } = await start();
  await expect.poll(() => imap.idling).toBe(true);
  await write({ text: "pushed" });
  expect((await host.nextEvent()).content).toBe("pushed");
  await expect.poll(() => imap.idling).toBe(true);
  imap.drop();
  await write({ text: "missed" });
  expect((await host.nextEvent()).content).toBe("missed");
  await host.status("ok");
});

test.each([
  ["a search", /SEARCH/, "down"],
  ["the headers", /PEEK\[HEADER/, "down"],
  ["the mail", /PEEK\[\]/, "degraded"],
])("a refusal of %s shows in the status, and loses nothing", async (_, command, state) => {
  const { imap, host, write } = await start();
  imap.refusing = command;
  await write({ text: "hi" });
  await expect.poll(() => host.statuses.map((status) => status.state)).toContain(state);
  imap.refusing = undefined;
  expect((await host.nextEvent()).content).toBe("hi");
  await host.status("ok");
});

test("a mail that comes while the first cursor cannot be stored is not taken for old", async () => {
  const { env, write } = await fakeMail();
  const host = await launch({ env, stores: false });
  await host.status("degraded");
  await write({ text: "hi" });
  host.stores = true;
  expect((await host.nextEvent()).content).toBe("hi");
});

test("it passes the channel check", async () => {
  const { env } = await fakeMail();
  const results = await checkChannel(serve, { env, waitMs: 50, session: "ann@example.test" });
  expect(results.filter(({ outcome }) => outcome === "failed")).toEqual([]);
});
