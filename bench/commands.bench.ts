import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { homePaths } from "@hooman/config";
import { Router } from "@hooman/router";
import { openSqliteStore } from "@hooman/store-sqlite";
import { test } from "vitest";
import { type Home, waitFor } from "../apps/cli/test/harness/index.ts";
import { Chat } from "./chat.ts";
import { eventIn, instantAgent, runTurns } from "./in-process.ts";
import { perSize, prose, Table, times } from "./measure.ts";

const TURNS = 100_000;
const CONVERSATIONS = 1000;

type Run = (home: Home, args: string[], input?: string) => Promise<void>;

/** Runs the CLI to its end or, given a program to run `instead`, that. */
function runner(...instead: string[]): Run {
  return async (home, args, input) => {
    const child = home.spawn(args, instead);
    child.stdin.on("error", () => {}).end(input);
    assert.equal(await child.ended, 0, child.errors);
  };
}

const hooman = runner();
const emptyNode = runner(process.execPath, "-e", "0");

/** A home in whose store so many turns have been run and answered. */
async function homeAfter(turns: number): Promise<Chat> {
  const chat = await new Chat("daemon").configure();
  const store = openSqliteStore(homePaths(chat.home.env, chat.home.path).store);
  const router = new Router({ store, runtime: instantAgent, maxSessions: CONVERSATIONS, idleTimeout: 0 });
  router.start();
  for (let done = 0; done < turns; done += 10_000) await runTurns(router, store, 10_000, CONVERSATIONS);
  for (let n = 0; n < CONVERSATIONS; n++) chat.agent.known.add(router.conversationOf(eventIn(`team-${n}`)));
  await router.close();
  await store.close();
  return chat;
}

type HomeAfter = (turns: number) => Promise<Home>;

/** Starts `hooman console` and signs in. Gives a function that calls the API as its page does. */
async function openConsole(home: Home): Promise<(name: string, input: object) => Promise<void>> {
  const child = home.spawn(["console", "--no-browser"]);
  const address = new URL(await waitFor(() => /^(http\S+)\n/.exec(child.output)?.[1]));
  const page = await fetch(address);
  const headers = {
    origin: address.origin,
    cookie: page.headers.getSetCookie().join().split(";")[0],
    "x-hooman-key": /name="key" content="(.+?)"/.exec(await page.text())?.[1],
  };
  return async (name, input) => {
    const request = { method: "POST", headers, body: JSON.stringify(input) };
    const response = await fetch(new URL(`/api/call/${name}`, address), request);
    assert.equal(response.status, 200, await response.text());
  };
}

async function timeConsole(homeAfter: HomeAfter): Promise<void> {
  const consoleAfter = perSize(async (turns) => openConsole(await homeAfter(turns)));
  const table = new Table(
    "The console's calls on a store of N turns, against its call for the status",
    false,
    true,
  );
  for (const [feature, name, input] of [
    ["The list of conversations", "conversations.list", {}],
    ["A conversation", "conversations.transcript", { conversation: "chat:hooman/channel:team-1" }],
    ["Usage by day", "usage.daily", { days: 30 }],
    ["The list of people", "people.known", {}],
  ]) {
    await table.time({ feature, size: TURNS }, async (isBaseline, turns) =>
      (await consoleAfter(turns))(...(isBaseline ? ["status", {}] : [name, input])),
    );
  }
}

async function timeBackup(homeAfter: HomeAfter): Promise<void> {
  const gzip = runner("sh", "-c", "cat state/hooman.db | gzip > backup");
  const table = new Table("`hooman backup` of a store of N turns, against `gzip` of its file", hooman, gzip);
  await table.time({ feature: "While the daemon runs", size: TURNS, rounds: 1 }, async (run, turns) => {
    const home = await homeAfter(turns);
    await run(home, ["backup", "backup"]);
    rmSync(join(home.path, "backup"));
  });
}

test("send", async () => {
  const table = new Table("`hooman send`, against `node -e 0`", hooman, emptyNode);
  const { home, agent } = await (await new Chat("daemon").configure()).start();
  await table.time({ feature: "A message of N kB", size: 300 }, (run, size) =>
    run(home, ["send", "-"], prose(size)),
  );
  await table.time({ feature: "An answer streamed in N chunks", size: 5000 }, (run, size) => {
    agent.script = (turn) => times(size, () => turn.say("word "));
    return run(home, ["send", "Tell me everything"]);
  });
});

test("history", async () => {
  const daemonAfter = perSize(async (turns) => (await homeAfter(turns)).start());
  const commands = new Table("Commands on a store of N turns, against `node -e 0`", hooman, emptyNode);
  for (const line of [
    "status",
    "sessions",
    "sessions show chat:hooman/channel:team-1",
    "events",
    "events show 50000",
    "usage --per conversation",
    "grants",
  ]) {
    await commands.time({ feature: `\`hooman ${line}\``, size: TURNS }, async (run, turns) =>
      run((await daemonAfter(turns)).home, line.split(" ")),
    );
  }

  await timeConsole(async (turns) => (await daemonAfter(turns)).home);
  await timeBackup(async (turns) => (await daemonAfter(turns)).home);

  const fresh = await (await new Chat("daemon").configure()).start();
  const daemon = new Table(
    "The daemon on a store of N turns, against itself on a new one",
    daemonAfter,
    async () => fresh,
  );
  await daemon.time(
    { feature: "1,000 messages at once in ten conversations", size: TURNS },
    async (chat, turns) => (await chat(turns)).ask(times(1000, (n) => `team-${n % 10}`)),
  );
  await daemon.time({ feature: "A restart, up to the first reply", size: TURNS }, async (chat, turns) => {
    await (await chat(turns)).home.stop();
    await (await chat(turns)).start();
  });
});
