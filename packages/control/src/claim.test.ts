import { fork } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchPath } from "../test/scratch.ts";
import { claimHome } from "./claim.ts";

async function claimant() {
  const child = fork(new URL("../test/claimant.ts", import.meta.url), {
    execArgv: ["--conditions=@hooman/source", "--expose-gc", "--no-warnings"],
    env: {},
  });
  onTestFinished(() => void child.kill());
  await once(child, "message");
  const claim = async (lockFile: string) => child.send(lockFile) && (await once(child, "message"))[0];
  return { child, claim };
}

test("a home has one owner until it is released, and is private", () => {
  const lock = scratchPath("lock");
  const release = claimHome(lock);
  expect(() => claimHome(lock)).toThrow("already running");
  expect([dirname(lock), lock].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  release();
  release();
  claimHome(lock)();
});

test("of processes that race for a home, exactly one gets it", async () => {
  const rivals = await Promise.all([claimant(), claimant(), claimant()]);
  for (let round = 0; round < 30; round++) {
    const lock = scratchPath("lock");
    const results = await Promise.all(rivals.map(({ claim }) => claim(lock)));
    expect(results.sort()).toEqual(["AlreadyRunningError", "AlreadyRunningError", "claimed"]);
  }
});

test("SIGKILL releases the claim, and garbage collection does not", async () => {
  const lock = scratchPath("lock");
  const { child, claim } = await claimant();
  await claim(lock);
  expect(() => claimHome(lock)).toThrow("already running");
  child.kill("SIGKILL");
  await once(child, "exit");
  claimHome(lock)();
});
