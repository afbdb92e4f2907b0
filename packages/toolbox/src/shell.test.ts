import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callerOf, scratch } from "../test/caller.ts";
import { shellTool } from "./index.ts";

function start(cwd = scratch()) {
  const call = callerOf([shellTool({ cwd, env: { PATH: process.env.PATH, LANG: "C", API_KEY: "secret" } })]);
  return { cwd, call };
}

test("runs in its directory, with no input and no keys, and reports a failure", async () => {
  const { cwd, call } = start();
  expect(await call("shell", { command: 'cat; pwd; echo "$LANG,$API_KEY"' })).toBe(`${cwd}\nC,\n`);
  expect(await call("shell", { command: "printf oops >&2; exit 3" })).toBe(
    "ERROR oops\n[The command exited with code 3]",
  );
  expect(await start("/no/such/place").call("shell", { command: "true" })).toMatch(/^ERROR.*does not exist/);
});

test("keeps both ends of long output, and stops a command that prints for ever", async () => {
  const { call } = start();
  const text = await call("shell", { command: "seq 1 200000" });
  expect(text).toMatch(/^1\n2\n.*characters left out.*\n200000\n$/s);
  expect(text.length).toBeLessThan(31_000);
  expect(await call("shell", { command: "yes" })).toContain("printed too much");
});

test("saves the whole of a long output, and says where", async () => {
  const saved = [];
  const save = async (output) => `/results/${saved.push(output)}.txt`;
  const call = callerOf([shellTool({ cwd: scratch(), env: { PATH: process.env.PATH }, save })]);
  expect(await call("shell", { command: "seq 1 6000" })).toContain("\n3000\n");
  expect(await call("shell", { command: "seq 1 200000" })).toContain('whole output is in "/results/1.txt"');
  expect(saved.map((output) => output.split("\n").length)).toEqual([200_001]);
});

test("stops at its time limit", async () => {
  expect(await start().call("shell", { command: "sleep 100", timeout_seconds: 0.1 })).toContain("time limit");
});

test("ends the whole tree when cancelled", async () => {
  const { cwd, call } = start();
  const turn = new AbortController();
  const command = "trap '' TERM; sleep 100 & echo $! > new; mv new pid; wait";
  const result = call("shell", { command }, { signal: turn.signal });
  await expect.poll(() => existsSync(join(cwd, "pid"))).toBe(true);
  turn.abort();
  expect(await result).toContain("was cancelled");
  const pid = readFileSync(join(cwd, "pid"), "utf8").trim();
  expect(await call("shell", { command: `ps -o stat= -p ${pid} | grep -vc Z` })).toMatch(/^ERROR 0/);
});
