import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { baseEnvironment, type ChildOptions, describeExit, endLeftovers, spawnChild } from "./index.ts";
import { listFromPs, listProcesses } from "./process-table.ts";

const env = baseEnvironment(process.env);
const SOURCE = "--conditions=@hooman/source";
const OWNER = join(import.meta.dirname, "../test/owner.ts");

/** A command that prints the pid of a sleeper which it leaves behind. */
const leave = (options: string) =>
  `"${process.execPath}" -e 'const c = child_process.spawn("/bin/sleep", ["100"], {stdio: "ignore", ${options}}); c.unref(); console.log(String(c.pid))'`;
const inOwnSession = leave("detached: true");
const withoutEnvironment = leave("env: {}");

function run(script: string, options: Partial<ChildOptions> = {}) {
  const lines: string[] = [];
  const errors: string[] = [];
  const child = spawnChild(
    { command: "sh", args: ["-c", script], env },
    { onLine: (line) => lines.push(line), onStderr: (line) => errors.push(line), ...options },
  );
  onTestFinished(() => child.stop(0));
  return { child, lines, errors };
}

function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "subprocess-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

async function alive(pids: unknown[]) {
  return (await listProcesses()).filter((row) => pids.map(Number).includes(row.pid)).length;
}

describe("a child", () => {
  test("gets what was written before it is stopped, and its last words come before its exit", async () => {
    const { child, lines, errors } = run("cat; printf unfinished; printf oops >&2; exit 3");
    child.write("héllo");
    void child.stop(40_000);
    expect(describeExit(await child.exited)).toBe("exited with code 3");
    expect([lines, errors]).toEqual([["héllo", "unfinished"], ["oops"]]);
  });

  test("lives on after an oversized line", async () => {
    const { child, lines } = run("cat", { maxLineBytes: 5 });
    child.write("too long");
    child.write("fits");
    await expect.poll(() => lines).toEqual(["fits"]);
  });

  test("is not read until every pause is over", async () => {
    const { child, lines, errors } = run("while read line; do echo $line; echo $line >&2; done");
    const [first, second] = [child.pause(), child.pause()];
    first();
    first();
    child.write("held");
    await expect.poll(() => errors).toEqual(["held"]);
    expect(lines).toEqual([]);
    second();
    await expect.poll(() => lines).toEqual(["held"]);
  });

  test("that closes its output is stopped", async () => {
    expect((await run("exec sleep 100 >&-").child.exited).signal).toBe("SIGTERM");
  });

  test.each([
    [{ command: "no-such-command" }, '"no-such-command" was not found; install it'],
    [{ command: "no-such --token secret" }, '"no-such ..." was not found; put its arguments in "args"'],
    [{ command: OWNER }, "is not executable"],
    [{ command: "sh", cwd: "/no/such/place" }, 'working directory "/no/such/place" does not exist'],
    [{ command: "sh", args: ["secret\0"] }, "NUL character"],
  ])("that cannot start says why: %j", async (spec, words) => {
    const child = spawnChild({ ...spec, env }, { onLine() {}, onStderr() {} });
    child.write("dropped");
    expect(describeExit(await child.exited)).toContain(words);
    await child.stop();
  });

  test("inherits settings but no secrets", () => {
    const kept = { PATH: "/bin", LC_ALL: "C", XDG_DATA_HOME: "/data" };
    expect(baseEnvironment({ ...kept, BOT_TOKEN: "x", NODE_OPTIONS: "x", TZ: undefined })).toEqual(kept);
  });

  test("inherits a proxy, but not for loopback", () => {
    const list = ".corp,localhost,127.0.0.1,::1";
    const proxied = baseEnvironment({ https_proxy: "http://proxy", NO_PROXY: ".corp, localhost" });
    expect(proxied).toEqual({ https_proxy: "http://proxy", NO_PROXY: list, no_proxy: list });
    expect(baseEnvironment(proxied)).toEqual(proxied);
  });
});

describe("a tree", () => {
  test("ends whole: other sessions, cleared environments and those that ignore SIGTERM", async () => {
    const owner = scratch();
    const script = `${inOwnSession}; ${withoutEnvironment}; trap "" TERM; echo $$; sleep 100`;
    const { child, lines } = run(script, { owner });
    await expect.poll(() => alive(lines)).toBe(3);
    await child.stop(100);
    expect(await alive(lines)).toBe(0);
    expect(readdirSync(join(owner, "processes"))).toEqual([]);
  });

  test("ends by itself when its root crashes, and its neighbour lives", async () => {
    const neighbour = run("cat").child;
    const { child, lines } = run(`${inOwnSession}; ${withoutEnvironment}; sleep 100 & echo $!; kill -9 $$`);
    expect(describeExit(await child.exited)).toBe("was ended by SIGKILL");
    expect(lines).toHaveLength(3);
    await expect.poll(() => alive(lines)).toBe(0);
    expect(await alive([neighbour.pid])).toBe(1);
  });

  test("is visible through ps, as on macOS", async () => {
    const { child } = run("cat");
    const row = (await listFromPs()).find(({ pid }) => pid === child.pid);
    expect(row).toMatchObject({ parent: process.pid, leader: child.pid });
    expect(await row?.environment()).toContain("HOOMAN_TREE_");
  });
});

describe("leftovers", () => {
  async function startOwner(owner: string, script: string, count: number) {
    const daemon = spawn(process.execPath, [SOURCE, OWNER, owner, script], { env });
    let output = "";
    daemon.stdout.on("data", (chunk) => (output += chunk));
    const kill = async () => daemon.kill("SIGKILL") && once(daemon, "exit");
    onTestFinished(() => kill().then(() => endLeftovers(owner)));
    await expect.poll(() => output.match(/\d+\n/g)).toHaveLength(count);
    const pids = output.trim().split("\n");
    const children = (await listProcesses()).filter(({ parent }) => parent === daemon.pid);
    const marked = await Promise.all(
      children.map(async (row) => (await row.environment()).includes("HOOMAN_TREE_")),
    );
    const watchdog = Number(children[marked.indexOf(false)]?.pid);
    const killBoth = () => process.kill(watchdog, "SIGKILL") && kill();
    return { pids, watchdog, killOwner: kill, kill: killBoth };
  }

  test("that ignore the end of their input and SIGTERM are ended after their owner's SIGKILL", async () => {
    const script = `trap "" TERM; sleep 100 & echo $!; echo $$; exec sleep 100`;
    const { pids, watchdog, killOwner } = await startOwner(scratch(), script, 2);
    await killOwner();
    await expect.poll(() => alive([...pids, watchdog])).toBe(0);
  });

  test("are spared while their owner runs, and ended by the next start if its watchdog was killed too", async () => {
    const owner = scratch();
    const script = `${inOwnSession}; ${withoutEnvironment}; echo $$; exec sleep 100`;
    const { pids, kill } = await startOwner(owner, script, 3);
    await endLeftovers(owner);
    await kill();
    expect(await alive(pids)).toBe(3);
    await endLeftovers(owner);
    expect(await alive(pids)).toBe(0);
    expect(readdirSync(join(owner, "processes"))).toEqual([]);
  });

  test("do not include a process that has since got a recorded pid", async () => {
    const owner = scratch();
    const { child } = run("cat");
    mkdirSync(join(owner, "processes"));
    writeFileSync(join(owner, "processes/HOOMAN_TREE_OLD"), `99999999 ${child.pid} another-boot@1`);
    execFileSync(process.execPath, [SOURCE, OWNER, owner], { env });
    expect(await alive([child.pid])).toBe(1);
    expect(readdirSync(join(owner, "processes"))).toEqual([]);
  });

  test("do not include a successor that was started from within the tree, nor its ancestors", async () => {
    const owner = scratch();
    const successor = `"${process.execPath}" ${SOURCE} "${OWNER}" "${owner}"`;
    const script = `sleep 100 & echo $!; cat; ${successor} && touch "${owner}/survived"`;
    const { pids, kill } = await startOwner(owner, script, 1);
    await kill();
    await expect.poll(() => readdirSync(owner)).toContain("survived");
    expect(await alive(pids)).toBe(0);
  });
});
