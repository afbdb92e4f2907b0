import { expect, onTestFinished, test, vi } from "vitest";
import { fixture, open } from "../../test/harness.ts";

const BEAT_MS = 30_000;

/** A connected local server, before its first beat. */
async function started(habits: string[]) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const server = open(fixture(habits));
  await server.call("echo");
  const beats = (count: number) => vi.advanceTimersByTimeAsync(count * BEAT_MS);
  return { ...server, beats, pid: () => Number(server.view()?.serverInfo?.version) };
}

test.each([[[]], [["toolless"]], [["deaf"]]])(
  "a local server %j that hangs soon after its start is replaced",
  async (habits) => {
    const { call, heard, pid, beats } = await started(habits);
    const frozen = pid();
    process.kill(frozen, "SIGSTOP");
    await beats(3);
    vi.useRealTimers();
    await expect.poll(pid).not.toBe(frozen);
    expect(heard("state")).toContainEqual(expect.objectContaining({ detail: "stopped answering" }));
    expect(await call("echo")).toMatchObject({ name: "echo" });
    expect(() => process.kill(frozen, 0)).toThrow("ESRCH");
  },
);

test.each([[["deaf"]], [["deaf", "toolless"]]])(
  "one that only ignores pings, %j, is left alone",
  async (habits) => {
    const { call, heard, beats } = await started(habits);
    for (let beat = 0; beat < 10; beat++) await beats(1).then(() => call("echo"));
    expect(heard("disconnected")).toEqual([]);
  },
);

test.each([
  ["a tool server for any time", [], []],
  ["a channel for two minutes", ["channel"], ["it"]],
])("a call may block %s", async (_, habits, ended) => {
  const { call, heard, beats } = await started(habits);
  void call("freeze").catch(() => {});
  await beats(4);
  expect(heard("disconnected")).toEqual([]);
  await beats(1);
  expect(heard("disconnected")).toEqual(ended);
});

test("calls to a server that hangs already do not keep it from being replaced", async () => {
  const { call, pid, beats } = await started([]);
  process.kill(pid(), "SIGSTOP");
  await beats(1);
  const late = expect(call("echo")).rejects.toThrow("stopped answering");
  await beats(2);
  await late;
});

test("a handshake that is never answered is given up", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { heard } = open(fixture(["slow"]));
  await vi.advanceTimersByTimeAsync(15 * 60_000);
  vi.useRealTimers();
  await expect
    .poll(() => heard("state"))
    .toContainEqual(expect.objectContaining({ detail: "never answered the handshake" }));
});
