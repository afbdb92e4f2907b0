import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { start } from "../../test/start.ts";
import { ANN, BOB, BOT, GENERAL } from "../../test/world.ts";

const POST = /POST .*\/messages$/;
const meta = { session: ANN.id };
const texts = (discord) => discord.sent.map(({ content }) => content);
const parts = (count) => Array.from({ length: count }, (_, at) => `${at} ${"x".repeat(1500)}`).join("\n\n");

function file(name, content) {
  const folder = mkdtempSync(join(tmpdir(), "hooman-discord-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function loseNextResponse(discord) {
  discord.intercept(POST, async (proceed) => {
    await proceed();
    return new Response("", { status: 502 });
  });
}

test("a reply reaches a person who never wrote, a channel and a thread", async () => {
  const { discord, host } = await start();
  const thread = discord.thread(GENERAL);
  for (const session of [BOB.id, GENERAL, `${GENERAL}:${thread}`])
    await host.reply({ text: "Hi", meta: { session } });
  expect(discord.sent.map(({ channel_id }) => channel_id)).toEqual([discord.direct(BOB), GENERAL, thread]);
  await expect(host.reply({ text: "Hi", meta: { session: "404" } })).rejects.toThrow(
    "no channel and no person",
  );
});

test("a long answer is split, and keeps to the limit that Discord states", async () => {
  const { discord, host } = await start();
  discord.postLimit = { most: 2, perMs: 300 };
  await host.reply({ text: parts(5), meta });
  expect([texts(discord).join("\n\n"), discord.limited]).toEqual([parts(5), 0]);
});

test("a long limit is the host's to wait out, also when the clock is set back, and holds no other chat", async () => {
  const { discord, host } = await start();
  discord.postLimit = { most: 1, perMs: 60_000 };
  await expect(host.reply({ text: parts(2), meta })).rejects.toThrow(/try again in 6\d s/);
  await host.reply({ text: "elsewhere", meta: { session: GENERAL } });
  vi.setSystemTime(Date.now() - 3_600_000);
  onTestFinished(() => vi.useRealTimers());
  await expect(host.reply({ text: "later", meta })).rejects.toThrow(/try again in [56]\d s/);
});

test.each([
  [
    "by its nonce, where the history is hidden",
    (discord) => discord.deny(GENERAL, BOT, "ReadMessageHistory"),
  ],
  ["by the history, once its nonce has expired", (discord) => Object.assign(discord, { aheadMs: 3_600_000 })],
])("a text or a file whose response was lost is recognised %s", async (_name, meanwhile) => {
  const { discord, host } = await start();
  const replies = [{ text: "Done." }, { text: "", attachments: [file("a.txt", "a")] }].map((reply, at) => ({
    ...reply,
    reply_id: `${at}`,
    meta: { session: GENERAL },
  }));
  for (const reply of replies) {
    loseNextResponse(discord);
    await expect(host.reply(reply)).rejects.toThrow("502");
  }
  await host.stop();
  meanwhile(discord);
  const next = await start({ discord, records: host.records });
  for (const reply of replies) await next.host.reply(reply);
  expect(texts(discord)).toEqual(["Done.", ""]);
});

test("an earlier answer with the same words does not pass for one that failed", async () => {
  const { discord, host } = await start();
  await host.reply({ text: "Done.", meta });
  discord.intercept(POST, () => new Response("", { status: 502 }));
  await expect(host.reply({ reply_id: "second", text: "Done.", meta })).rejects.toThrow("502");
  await host.reply({ reply_id: "second", text: "Done.", meta });
  expect(texts(discord)).toEqual(["Done.", "Done."]);
});

test("a missing permission is named, and the reply goes out once it is given", async () => {
  const { discord, host } = await start();
  const reply = { reply_id: "r", text: "Hi", meta: { session: `${GENERAL}:${discord.thread(GENERAL)}` } };
  discord.deny(GENERAL, BOT, "SendMessagesInThreads");
  await expect(host.reply(reply)).rejects.toThrow("lacks Send Messages in Threads in #topic");
  expect((await host.status("degraded")).detail).toContain("Edit Channel, Permissions");
  discord.deny(GENERAL, BOT, "AttachFiles");
  await host.reply({ ...reply, attachments: [file("a.txt", "a")] });
  expect(texts(discord)).toEqual(["Hi", expect.stringMatching(/Could not send `a.txt`.*lacks Attach Files/)]);
});

test("a file arrives under its name, and one that is too large is named", async () => {
  const { discord, host } = await start();
  await host.reply({
    text: "",
    attachments: [file("résumé 1.txt", "abc"), file("big.bin", Buffer.alloc(11 * 2 ** 20))],
    meta,
  });
  expect(discord.sent[0].attachments).toMatchObject([{ filename: "résumé 1.txt", size: 3 }]);
  expect(discord.sent[1].content).toContain("larger than Discord takes");
});

test("an answer grows in one silent message, which the finished answer replaces", async () => {
  const { discord, host } = await start();
  const progress = { reply_id: "r", state: "working", meta };
  host.progress({ ...progress, text: "**So** far" });
  const draft = await discord.posted("**So** far\n-# Writing…");
  expect(draft.flags & (1 << 12)).not.toBe(0);
  host.progress({
    ...progress,
    text: `${parts(3)} end`,
    plan: [{ text: "*".repeat(100), status: "in_progress" }],
  });
  expect(await discord.posted("x end\n-# ▸ \\*")).toBe(draft);
  await host.reply({ reply_id: "r", text: "All of it", meta });
  await expect.poll(() => texts(discord)).toEqual(["All of it"]);
  expect(discord.callsTo(/typing/).length).toBeLessThan(3);
});

test("a draft that was posted just before a crash is removed by the next process", async () => {
  const { discord, host } = await start();
  discord.intercept(POST, (proceed) => proceed().then(() => new Promise(() => {})));
  host.progress({ reply_id: "r", state: "working", text: "So far", meta });
  await discord.posted("So far");
  await host.stop();
  const next = await start({ discord, records: host.records });
  await next.host.reply({ reply_id: "r", text: "All of it", meta });
  await expect.poll(() => texts(discord)).toEqual(["All of it"]);
});
