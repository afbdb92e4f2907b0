import { METHOD } from "@hooman/channel-protocol";
import type { Progress } from "@hooman/core";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BASE, DURABLE, stage } from "../../test/stage.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const turn = { replyId: "r", origin: { server: "chat", session: "a" } };
const answered: Progress = { ...turn, state: "done", failed: false, lastReply: { id: "r", kind: "answer" } };

test("a turn that is answered quickly costs no progress", () => {
  const { host, server } = stage(DURABLE);
  host.progress({ ...turn, state: "queued" });
  host.progress({ ...turn, state: "working", text: "Hi" });
  host.progress(answered);
  expect([server.got(METHOD.progress), vi.getTimerCount()]).toEqual([[], 0]);
});

test.each([
  [{ failed: false }, {}],
  [
    { failed: true, lastReply: { id: "n", kind: "notice" as const } },
    { failed: true, last_reply_id: "n" },
  ],
])("a quick turn that does not end in an answer says that it is done", (end, fields) => {
  const { host, server } = stage(DURABLE);
  host.progress({ ...turn, state: "working" });
  host.progress({ ...turn, state: "done", ...end });
  vi.runAllTimers();
  expect(server.got(METHOD.progress)).toEqual([
    { reply_id: "r", state: "done", meta: { session: "a" }, ...fields },
  ]);
});

test("a long turn sends its latest text twice a second, and then its end", () => {
  const { host, server } = stage(DURABLE);
  for (let elapsed = 0; elapsed < 2000; elapsed += 10) {
    host.progress({ ...turn, state: "working", text: String(elapsed) });
    vi.advanceTimersByTime(10);
  }
  host.progress(answered);
  expect(server.got(METHOD.progress)).toHaveLength(4);
  vi.runAllTimers();
  expect(server.got(METHOD.progress).map(({ text, state }) => text ?? state)).toEqual([
    "140",
    "690",
    "1240",
    "1790",
    "done",
  ]);
});

test("a turn that was quiet for long still reports its end", () => {
  const { host, server } = stage(DURABLE);
  host.progress({ ...turn, state: "queued" });
  vi.runAllTimers();
  host.progress(answered);
  expect(server.got(METHOD.progress).map(({ state }) => state)).toEqual(["queued", "done"]);
});

test("a backlog does not become a flood of progress, and running turns are still reported", () => {
  const { host, server } = stage(DURABLE);
  for (let n = 0; n < 10_000; n++) host.progress({ ...turn, replyId: `q${n}`, state: "queued" });
  host.progress({ ...turn, state: "working" });
  vi.runAllTimers();
  expect(server.got(METHOD.progress).length).toBeLessThan(100);
  expect(server.got(METHOD.progress).at(-1)).toMatchObject({ state: "working" });
});

test("a server without the reply extension hears nothing", () => {
  const { host, server } = stage({ ...BASE, serverInfo: { name: "tgfmcp" } });
  host.progress({ ...turn, state: "done", failed: true });
  expect(server.got(METHOD.progress)).toEqual([]);
});
