import { expect, onTestFinished, test, vi } from "vitest";
import { fixture, open } from "../../test/harness.ts";

const BEAT_MS = 30_000;

/** A connected local server that has been sent its first ping. */
async function pinged(habits: string[]) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const server = open(fixture(habits));
  await server.call("echo");
  vi.advanceTimersByTime(BEAT_MS);
  expect(await server.call("seen")).toContainEqual({ method: "ping", params: {} });
  return { ...server, pid: () => Number(server.view()?.serverInfo?.version) };
}

test("a local server that hangs without exiting is replaced", async () => {
  const { call, heard, pid } = await pinged([]);
  const frozen = pid();
  process.kill(frozen, "SIGSTOP");
  vi.advanceTimersByTime(3 * BEAT_MS);
  vi.useRealTimers();
  await expect.poll(pid).not.toBe(frozen);
  expect(heard("state")).toContainEqual(expect.objectContaining({ detail: "stopped answering" }));
  expect(await call("echo")).toMatchObject({ name: "echo" });
  expect(() => process.kill(frozen, 0)).toThrow("ESRCH");
});

test("a local server that has never answered a ping is left alone", async () => {
  const { call, heard } = await pinged(["deaf"]);
  vi.advanceTimersByTime(100 * BEAT_MS);
  await call("echo");
  expect(heard("disconnected")).toEqual([]);
});
