import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { PASSWORD, query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { Home, waitFor } from "../harness/index.ts";
import { company } from "./company.ts";

const postgres = usePostgres();

function emptyHome(url) {
  const home = new Home();
  if (url) home.env.HOOMAN_STORE_URL = url;
  return home;
}

test("a backup taken under load restores whole, and its waiting messages run", async () => {
  const { nodes, chat, agent, scripts, hold, say } = await company(await postgres.database(), ["a", "b"]);
  const { a, b } = nodes.homes;
  await say("my zebrafish \0 is ill", "bo");
  const running = await hold("running", "ana");
  for (const content of ["second", "third"])
    chat.say(content, { user: "ana", session: "ana", private: true });
  await waitFor(() => chat.acked.length === 4);
  const file = join(a.path, "all.tar.gz");
  let [saved, sent] = [undefined, 0];
  const saving = a.json("backup", file).finally(() => {
    saved = true;
  });
  while (!saved) await say(`load ${sent++}`, "bo");
  await saving;
  expect(gunzipSync(readFileSync(file)).includes(PASSWORD)).toBe(false);
  await Promise.all([a.stop("SIGKILL"), b.stop("SIGKILL")]);

  const url = await postgres.database();
  const home = Object.assign(emptyHome(url), { name: "restored" });
  expect(await home.json("restore", file)).toMatchObject({ database: url.split("@")[1], leftOut: [] });
  const torn = `SELECT id FROM hooman.messages WHERE NOT EXISTS (SELECT FROM hooman.events WHERE message = id)
    OR (state = 'finished' AND NOT EXISTS (SELECT FROM hooman.replies WHERE message = messages.id))`;
  expect(await query(url, torn)).toEqual([]);

  delete home.env.HOOMAN_STORE_URL;
  nodes.homes.restored = home;
  const before = chat.replies.length;
  await home.start();
  const answers = () =>
    chat.replies
      .slice(before)
      .filter(({ meta }) => meta.session === "ana")
      .map(({ text }) => text);
  await expect.poll(answers).toEqual(["re: second", "re: third"]);
  expect(agent.turnsOf("running")).toEqual([running]);
  expect(await home.json("events", "show", "2")).toMatchObject({ state: "set-aside" });
  scripts.set("search", async (turn) => (await turn.call("history_search", { query: "zebrafish" })).text);
  await expect.poll(() => say("search", "bo")).toContain("is ill");
});

test("a backup on one node has the files that a conversation wrote on another", async () => {
  const { nodes, chat, scripts, hold, say } = await company(await postgres.database(), ["a", "b"]);
  const turn = await hold("write", "ana");
  writeFileSync(join(turn.session.cwd, "notes.txt"), "a heron");
  turn.end("written");
  await waitFor(() => chat.replies[0]);
  await turn.home.stop();
  const other = Object.values(nodes.homes).find((home) => home !== turn.home);
  const file = join(other.path, "all.tar.gz");
  await other.json("backup", file);
  await other.stop();

  nodes.homes.restored = Object.assign(emptyHome(await postgres.database()), { name: "restored" });
  await nodes.homes.restored.json("restore", file);
  await nodes.homes.restored.start();
  await waitFor(() => chat.ready);
  scripts.set("read", ({ session }) => readFileSync(join(session.cwd, "notes.txt"), "utf8"));
  expect(await say("read", "ana")).toBe("a heron");
});

test("a restore that cannot work says why, and changes neither the home nor the database", async () => {
  const used = await postgres.database();
  const { a } = (await company(used, ["a"])).nodes.homes;
  const [file, damaged, url] = [
    join(a.path, "all.tar.gz"),
    join(a.path, "cut.tar.gz"),
    await postgres.database(),
  ];
  await a.json("backup", file);
  writeFileSync(damaged, readFileSync(file).subarray(0, -4));
  for (const [from, into, why] of [
    [file, undefined, "Set HOOMAN_STORE_URL"],
    [file, used, "holds a Hooman store already"],
    [damaged, url, "damaged"],
  ]) {
    const home = emptyHome(into);
    const { errors } = await home.run("restore", from);
    expect([errors, errors.includes(PASSWORD), readdirSync(home.path)]).toEqual([
      expect.stringContaining(why),
      false,
      [],
    ]);
  }
  expect(await query(url, "SELECT FROM pg_namespace WHERE nspname LIKE 'hooman%'")).toEqual([]);

  await a.write("config.json", { store: { url } });
  expect((await a.run("backup", `${file}.2`)).errors).toContain("holds no Hooman store");
  expect(existsSync(`${file}.2`)).toBe(false);
});
