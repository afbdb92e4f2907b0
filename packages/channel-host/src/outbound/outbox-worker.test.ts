import { METHOD } from "@hooman/channel-protocol";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { BASE, DURABLE, stage } from "../../test/stage.ts";

const DAY = 24 * 60 * 60 * 1000;
const refuse = (data?: unknown) => Promise.reject({ code: -32000, message: "no", data });
const hang = (signal: AbortSignal) => new Promise((_, reject) => signal.addEventListener("abort", reject));
const sent = (server: { got(method: string): Record<string, unknown>[] }) =>
  server.got(METHOD.reply).map(({ reply_id }) => reply_id);

test("a reply goes to its origin with its kind and files", async () => {
  const { host, server, outbox } = stage(DURABLE);
  outbox.add("r", "a", {
    kind: "notice",
    attachments: ["/f"],
    origin: { server: "chat", session: "a", thread: "t" },
  });
  await host.drain(10_000);
  expect(server.got(METHOD.reply)).toEqual([
    { reply_id: "r", text: "r", kind: "notice", attachments: ["/f"], meta: { session: "a", thread: "t" } },
  ]);
  expect(outbox.ended).toEqual({ r: { state: "delivered" } });
});

test("a refused reply is retried under its id, and holds back only its own chat", async () => {
  const { server, outbox } = stage(DURABLE);
  let refusals = 2;
  server.respond = ({ reply_id }) => (reply_id === "a1" && refusals-- > 0 ? refuse() : {});
  for (const id of ["a1", "a2", "b1"]) outbox.add(id, id.charAt(0));
  await expect.poll(() => outbox.waiting).toEqual([]);
  expect(sent(server)).toEqual(["a1", "b1", "a1", "a1", "a2"]);
});

test("retry_after_ms is obeyed, also across a reconnect", async () => {
  const { host, server, outbox } = stage(DURABLE);
  const start = Date.now();
  server.respond = () => refuse({ retry_after_ms: 60_000 });
  outbox.add("r", "a");
  await host.drain(10_000);
  server.disconnect();
  server.connect();
  await host.drain(10_000);
  expect(sent(server)).toEqual(["r"]);
  expect(outbox.waiting[0]?.dueAt).toBeGreaterThanOrEqual(start + 60_000);
});

test("a permanent error sets a reply aside and lets the next one go", async () => {
  const { host, server, outbox } = stage(DURABLE);
  server.respond = ({ reply_id }) =>
    reply_id === "blocked" ? refuse({ permanent: true, retry_after_ms: "x" }) : {};
  outbox.add("blocked", "a");
  outbox.add("old", "a", { storedAt: Date.now() - 2 * DAY, failures: 9 });
  await host.drain(10_000);
  expect(outbox.ended).toMatchObject({ blocked: { state: "set-aside" }, old: { state: "delivered" } });
});

/** A reply that has failed once, on clocks that the test moves. */
async function failing(data?: unknown) {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const staged = stage(DURABLE);
  staged.server.respond = () => refuse(data);
  staged.outbox.add("r", "a");
  await staged.host.drain(10_000);
  return staged;
}

test.each([true, false])("a reply is set aside after a day (connected: %s)", async (connected) => {
  const { server, outbox } = await failing({ retry_after_ms: DAY / 48 });
  if (!connected) server.disconnect();
  await vi.advanceTimersByTimeAsync(DAY - 60_000);
  expect(outbox.ended).toEqual({});
  await vi.advanceTimersByTimeAsync(120_000);
  expect(outbox.ended.r).toMatchObject({ state: "set-aside" });
});

test.each([-DAY / 24, 3 * DAY])(
  "a waiting reply is delivered on time after the clock jumps by %i ms",
  async (jump) => {
    const { server, outbox } = await failing({ retry_after_ms: 5000 });
    vi.setSystemTime(Date.now() + jump);
    await vi.advanceTimersByTimeAsync(5000);
    expect([sent(server), outbox.ended]).toEqual([["r", "r"], {}]);
    server.respond = () => ({});
    await vi.advanceTimersByTimeAsync(5000);
    expect(outbox.ended.r).toEqual({ state: "delivered" });
  },
);

test("a due time from before the clock went back holds a reply for 30 s at most", async () => {
  const { server, outbox } = await failing({ permanent: true });
  server.respond = () => ({});
  outbox.add("waiting", "a", { dueAt: Date.now() + DAY / 24, failures: 1 });
  outbox.add("new", "b", { dueAt: Date.now() + DAY / 24 });
  await vi.advanceTimersByTimeAsync(30_100);
  expect(sent(server)).toEqual(["r", "new", "waiting"]);
});

test("a request that hangs is timed out and made again", async () => {
  const { server, outbox } = stage(DURABLE, { replyTimeout: 20 });
  server.respond = (_, signal) => (sent(server).length === 1 ? hang(signal) : {});
  outbox.add("r", "a");
  await expect.poll(() => outbox.ended).toEqual({ r: { state: "delivered" } });
  expect(sent(server)).toEqual(["r", "r"]);
});

test("replies wait for a server that is away, without counting as failures", async () => {
  const { host, server, outbox } = stage(undefined);
  outbox.add("first", "a");
  server.connect(DURABLE);
  await host.drain(10_000);
  server.disconnect();
  outbox.add("second", "a");
  await host.drain(10_000);
  expect([sent(server), outbox.waiting[0]?.failures]).toEqual([["first"], 0]);
  server.connect();
  await expect.poll(() => sent(server)).toEqual(["first", "second"]);
});

test.each(["reads", "writes"] as const)(
  "a store whose %s fail for a while causes no loss and no repeat",
  async (failing) => {
    const { server, outbox, problems } = stage(DURABLE);
    outbox.failing = failing;
    outbox.add("r", "a");
    await expect.poll(() => problems).toHaveLength(1);
    outbox.add("s", "a");
    outbox.failing = undefined;
    await expect.poll(() => outbox.waiting).toEqual([]);
    expect(sent(server)).toEqual(["r", "s"]);
  },
);

test("shutdown does not wait for a hung server, and leaves its reply as it was", async () => {
  const { host, server, outbox } = stage(DURABLE);
  server.respond = (_, signal) => hang(signal);
  outbox.add("r", "a");
  await expect.poll(() => sent(server)).toEqual(["r"]);
  await host.drain(10);
  await host.close();
  expect(outbox.waiting).toMatchObject([{ id: "r", failures: 0 }]);
});

test("a reply for a server that no longer takes any is set aside with the fix", async () => {
  const { host, outbox } = stage(BASE);
  outbox.add("r", "a");
  await host.drain(10_000);
  expect(outbox.ended.r).toEqual({ state: "set-aside", error: expect.stringContaining("replyTool") });
});

test("in whatever order the server answers, each reply is sent once and each chat's in order", async () => {
  const chats = fc.array(fc.nat(50), { maxLength: 120, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), chats, async (scheduler, chats) => {
      const { host, server, outbox } = stage(DURABLE);
      server.respond = () => scheduler.schedule(Promise.resolve({}));
      for (const [index, chat] of chats.entries()) outbox.add(String(index), String(chat));
      await scheduler.waitFor(host.drain(10_000));
      const byChat = (ids: number[]) => Object.groupBy(ids, (id) => chats[id] ?? -1);
      expect(byChat(sent(server).map(Number))).toEqual(byChat([...chats.keys()]));
    }),
    { seed: 1, numRuns: 30 },
  );
});
