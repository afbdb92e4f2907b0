import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect } from "vitest";
import { BOB } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { waitFor } from "../harness/index.ts";
import { fromTemplate, surroundings, wholeHoursAgo } from "./surroundings.ts";

/**
 * Starts today's daemon in a home that record.ts saved, as if a few hours later, and checks all that was in it.
 * `database` is the `url` of an empty PostgreSQL database, and a function that will `run` SQL there.
 */
export async function expectToCarryOn(recording, database?) {
  const { home, chat, agent, telegram, tracker, model, places } = await surroundings(database?.url);
  const recordedAt = wholeHoursAgo(3);
  const restored = await restore(join(import.meta.dirname, recording), places, recordedAt, database);
  const sessionOf = (name) => new RegExp(`:${name}', ?'{"binding":.*?"session":"(.*?)"`).exec(restored)[1];
  for (const name of ["kitchen", "busy", "crashes"]) agent.known.add(sessionOf(name));
  // The access token is hours old, so only the stored refresh token can get another.
  Object.assign(tracker.state, { generation: 1, isExpired: true });
  const repliesIn = (session) =>
    chat.replies
      .filter(({ kind, meta }) => kind !== "notice" && meta.session === session)
      .map(({ text }) => text);
  async function inKitchen(script) {
    agent.script = script;
    return (await chat.exchange("go on", { session: "kitchen" })).text;
  }

  // Usage is shown for the present month, which may have begun since the recording.
  const clock = `NODE_OPTIONS=--import ${import.meta.resolve("../harness/shifted-clock.ts")}`;
  const usage = home.spawn(["usage"], ["env", clock, `SHIFT_MS=${recordedAt - Date.now()}`]);
  await usage.ended;
  expect(usage.output, "the usage").toMatch(/\b1140 +507 .*chat:ana/);
  await home.start();

  await expect
    .poll(() => repliesIn("offline"), { message: "the pending reply" })
    .toEqual(["re: undelivered"]);
  await expect
    .poll(() => repliesIn("busy"), { message: "the queue" })
    .toEqual(["re: cut off", "re: waiting"]);
  await expect.poll(() => repliesIn("kitchen"), { message: "the job" }).toEqual(["re: water the plants"]);

  chat.say("set up", { session: "kitchen", id: "first-event" });
  expect(await inKitchen((turn) => turn.sessionId), "the session").toBe(sessionOf("kitchen"));
  expect(agent.turnsOf("set up"), "an event that is sent again").toEqual([]);
  const report = (turn) => readFileSync(join(turn.session.cwd, "report.txt"), "utf8");
  expect(await inKitchen(report), "the workspace").toContain("the report");
  expect(await inKitchen(async (turn) => `${await turn.permit("make")}`), "the grant").toBe("true");
  expect(chat.approvals).toEqual([]);
  const recall = async (turn) => (await turn.call("memory_recall", { query: "tea" })).text;
  expect(await inKitchen(recall), "the memory").toContain("green tea");
  const search = async (turn) => (await turn.call("history_search", { query: "set up" })).text;
  expect(await inKitchen(search), "the history").toContain('"message":"set up"');
  const stateOfTracker = async () =>
    (await home.json("status")).servers.find(({ name }) => name === "tracker").state;
  await expect.poll(stateOfTracker, { message: "the login" }).toBe("connected");
  expect((await home.run("grants", "audit", "--json")).output, "the audit").toMatch(/person chat:ana.*make/);

  await chat.exchange("What is my cat called?", { session: "assistant" });
  expect(model.requests.at(-1).text, "the built-in agent's history").toMatch(/Miso.*Noted.*What is my cat/);

  agent.script = (turn) => `re: ${turn.content}`;
  telegram.write("still paired", { from: BOB });
  await telegram.posted("re: still paired");

  const { messages } = await home.json("events", "--state", "set-aside");
  expect([messages.length, agent.turnsOf("poison")], "the set-aside message").toEqual([1, []]);
  await home.json("events", "retry", String(messages[0].id));
  await waitFor(() => repliesIn("crashes").includes("re: poison"));
  expect(home.log.filter(({ level }) => level === "error")).toEqual([]);
}

/** Gives all the text that it restored. */
async function restore(folder, places, now, database) {
  let restored = "";
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const source = join(entry.parentPath, entry.name);
    const text = fromTemplate(readFileSync(source, "utf8"), places, now);
    const path = join(places.HOME, fromTemplate(relative(folder, source), places, now).replace(/\.\w+$/, ""));
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (entry.name === "postgres.sql") await database.run(text);
    else if (path.endsWith(".db")) restoreSqlite(path, text);
    else writeFileSync(path, text, { mode: 0o600 });
    restored += text;
  }
  return restored;
}

function restoreSqlite(path, dump) {
  // A dump writes a full-text index straight into its tables, which the defensive mode forbids.
  const database = new DatabaseSync(path, { defensive: false });
  database.exec(dump);
  database.close();
}
