import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { filesHolding } from "../../../../packages/daemon/test/files.ts";
import { FakeAgent, FakeChannel, startHome, waitFor } from "../harness/index.ts";
import { company, tablesHolding } from "./company.ts";

const postgres = usePostgres();

test("no row holds an erased person's words", async () => {
  const [url, chat] = [await postgres.database(), new FakeChannel()];
  const agent = new FakeAgent(async (turn) => {
    await turn.call("memory_store", { key: "said", content: turn.content });
    return `re: ${turn.content}`;
  });
  const home = await startHome({ servers: { chat }, agent, config: { store: { url } } });
  await chat.exchange("my zebrafish is ill", { user: "ana", session: "ana", private: true });
  await chat.exchange("who feeds the zebrafish", { user: "ana" });
  await chat.exchange("a kingfisher", { user: "bo", event: { quoted: "who feeds the zebrafish" } });
  expect(await tablesHolding(url, "zebrafish")).toEqual(
    expect.arrayContaining(["events", "replies", "memories"]),
  );

  expect((await home.run("people", "erase", "chat:ana", "--yes")).output).toContain("PostgreSQL's own files");
  expect([await tablesHolding(url, "zebrafish"), filesHolding(home.path, "zebrafish")]).toEqual([[], []]);
  expect(await tablesHolding(url, "kingfisher")).toContain("events");
});

test("an erasure reaches the homes and sessions of every node, and of one that was down", async () => {
  const url = await postgres.database();
  const { nodes, agent, chat, hold, say } = await company(url, ["a", "b", "c"]);
  const turns = [
    await hold("my zebrafish is ill", "ana"),
    await hold("who feeds the zebrafish", "ana", "team"),
    await hold("the zebrafish again", "ana", "pets"),
  ];
  for (const turn of turns) {
    writeFileSync(join(turn.session.cwd, "notes.txt"), turn.content);
    writeFileSync(join(turn.session.cwd, "zebrafish.txt"), "");
    writeFileSync(
      join(turn.home.path, "state/daemon.log"),
      `${JSON.stringify({ message: turn.content })}\n{}\n`,
    );
    mkdirSync(join(turn.home.path, "workspaces/bo"));
    writeFileSync(join(turn.home.path, "workspaces/bo/notes.txt"), "a kingfisher");
  }
  const [idle, asked, down] = turns.map(({ home }) => home);
  for (const turn of [turns[0], turns[2]]) turn.end("noted");
  await waitFor(() => chat.replies.length === 2);
  await expect.poll(() => tablesHolding(url, "zebrafish is ill")).toContain("folder_parts");
  await down.stop();
  expect(await tablesHolding(url, "zebrafish")).toEqual(
    expect.arrayContaining(["folder_files", "folder_parts"]),
  );

  const { unreached } = await asked.json("people", "erase", "chat:ana", "--yes");
  expect(unreached.join()).not.toContain("did not confirm");
  expect([asked, idle].flatMap(({ path }) => filesHolding(path, "zebrafish"))).toEqual([]);
  expect(await tablesHolding(url, "zebrafish")).toEqual([]);
  expect(
    agent.connections.filter(({ closed }) => !closed).flatMap(({ sessions }) => [...sessions.keys()]),
  ).toEqual([]);
  expect(filesHolding(down.path, "zebrafish")).not.toEqual([]);
  await nodes.start(down.name);
  expect(filesHolding(down.path, "zebrafish")).toEqual([]);
  for (const { home } of turns) expect(filesHolding(home.path, "kingfisher")).toHaveLength(1);

  // The shared conversation goes on afresh, and no node erases it a second time.
  const later = await hold("a heron", "bo", "team");
  expect(later.sessionId).not.toBe(turns[1].sessionId);
  writeFileSync(join(later.session.cwd, "notes.txt"), "a heron");
  later.end("noted");
  await waitFor(() => chat.replies.at(-1).text === "noted" && chat.replies.length > 2);
  await later.home.stop();
  await nodes.start(later.home.name);
  expect(filesHolding(later.home.path, "a heron")).toHaveLength(1);
  await nodes.holder(chat);
  expect(await say("still here", "bo")).toBe("re: still here");
});
