import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ann, stage } from "../../../test/stage.ts";
import { RetryLater } from "../errors.ts";

const parts = ["a", "b", "c"].map((letter) => letter.repeat(70));
const reply = { reply_id: "r", text: parts.join("\n\n"), meta: ann };

test("a repeat sends only the parts that are missing, also after a restart", async () => {
  const send = vi.fn().mockResolvedValueOnce(1).mockRejectedValueOnce(new Error("Bad gateway"));
  const first = await stage({ chat: { maxLength: 100, send } });
  await expect(first.host.reply(reply)).rejects.toThrow("Bad gateway");
  await first.host.kill();

  const { host, sent } = await stage({ chat: { maxLength: 100 }, records: first.host.records });
  await Promise.all([host.reply(reply), host.reply(reply)]);
  await host.reply(reply);
  expect(sent).toEqual(parts.slice(1));
});

test.each([0, 1, 2])(
  "a crash while part %i is being posted repeats that part and no other",
  async (index) => {
    const posted = [];
    const send = (_to, text) => (posted.push(text) > index ? new Promise(() => {}) : Promise.resolve());
    const first = await stage({ chat: { maxLength: 100, send } });
    first.host.reply(reply).catch(() => {});
    await expect.poll(() => posted).toHaveLength(index + 1);
    await first.host.kill();

    const { host, sent } = await stage({ chat: { maxLength: 100 }, records: first.host.records });
    await host.reply(reply);
    expect(sent).toEqual(parts.slice(index));
  },
);

test("a store that fails for a while makes no part go twice", async () => {
  const { host, sent, settle } = await stage({ stores: false });
  const attempts = [host.reply(reply), host.reply(reply)];
  await expect.poll(() => sent).toHaveLength(1);
  await settle();
  host.stores = true;
  await Promise.all(attempts);
  expect(sent).toHaveLength(1);
});

test("on a host that keeps no state, it is in a private file that the next process finds", async () => {
  const HOOMAN_STATE = mkdtempSync(join(tmpdir(), "kit-"));
  onTestFinished(() => rmSync(HOOMAN_STATE, { recursive: true }));
  const first = await stage({ kind: "base", env: { HOOMAN_STATE } });
  await first.channel.records.write({ a: { b: 1 } });
  await first.host.close();
  const { channel } = await stage({ kind: "base", env: { HOOMAN_STATE } });
  expect(await channel.records.list("a")).toEqual([["a", { b: 1 }]]);
  expect(statSync(join(HOOMAN_STATE, "test.db")).mode & 0o077).toBe(0);
});

test("notes of old replies are forgotten", async () => {
  const records = new Map([
    ["recent/reply/old", { at: Date.now() - 3 * 86_400_000, value: 1 }],
    ["recent/reply/new", { at: Date.now() - 86_400_000, value: 1 }],
  ]);
  await stage({ records });
  await expect.poll(() => [...records.keys()]).toEqual(["recent/reply/new"]);
});

test("a pause that the platform demands holds that chat and no other", async () => {
  const send = vi.fn().mockRejectedValueOnce(new RetryLater(30_000));
  const show = vi.fn();
  const { host } = await stage({ chat: { send, progress: { show } } });
  await expect(host.reply(reply)).rejects.toMatchObject({ data: { retry_after_ms: 30_000 } });
  host.progress({ reply_id: "next", state: "working", meta: ann });
  await expect(host.reply(reply)).rejects.toMatchObject({ data: { retry_after_ms: expect.any(Number) } });
  await host.reply({ text: "Elsewhere", meta: { session: "other" } });
  expect(send.mock.calls.map(([to]) => to.session)).toEqual(["room", "other"]);
  expect(show).not.toHaveBeenCalled();
});

test("messages to a chat are spaced out once its burst is spent", async () => {
  const { host, sent, settle } = await stage({
    chat: { maxLength: 100, intervalMs: () => 3_600_000, burst: 2 },
  });
  host.reply(reply).catch(() => {});
  await expect.poll(() => sent).toEqual(parts.slice(0, 2));
  await host.reply({ text: "Elsewhere", meta: { session: "other" } });
  await settle();
  expect(sent).toEqual([...parts.slice(0, 2), "Elsewhere"]);
});

test("progress repeats while the turn runs, and after the answer only its end is shown", async () => {
  const shown = [];
  const { host } = await stage({
    chat: { progress: { repeatMs: 1, show: async ({ state, text }) => shown.push(text ?? state) } },
  });
  host.progress({ reply_id: "r", state: "working", text: "draft", meta: ann });
  await expect.poll(() => shown.length).toBeGreaterThan(1);
  await host.reply(reply);
  shown.length = 0;
  host.progress({ reply_id: "r", state: "working", text: "late", meta: ann });
  host.progress({ reply_id: "r", state: "done", meta: ann });
  await expect.poll(() => shown).toEqual(["done"]);
});

test("a channel that takes no files names them", async () => {
  const { host, sent } = await stage();
  await host.reply({ text: "Here", attachments: ["/files/report.pdf"], meta: ann });
  expect(sent).toEqual(["Here", "Could not send `report.pdf`. This channel does not take files."]);
});

test("of a reply that an earlier version began, a short one is not repeated and a long one loses nothing", async () => {
  const records = new Map(
    ["short", "long"].map((id) => [`recent/reply/${id}`, { at: Date.now(), value: 1 }]),
  );
  const { host, sent } = await stage({ records, chat: { maxLength: 1000 } });
  const text = "word ".repeat(300);
  await host.reply({ reply_id: "short", text: "Hello", meta: ann });
  await host.reply({ reply_id: "long", text, meta: ann });
  expect(sent.join("")).toBe(text.trim());
});
