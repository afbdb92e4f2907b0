import { expect, test } from "vitest";
import { host, SHELL_AGENT, startedHost } from "../../test/host.ts";

const people = { ana: ["desk:phone", "desk:laptop"] };
const note = (key, content) => `call memory_store ${JSON.stringify({ key, content })}`;

async function searchable(settings = {}) {
  const stage = await startedHost({ people, ...settings });
  /** The messages that a search finds, apart from earlier searches. */
  async function found(user, query, options = {}) {
    const said = await stage.say(user, `call history_search ${JSON.stringify({ query })}`, options);
    expect(said).toContain("`history_search` returned");
    const messages = [...said.matchAll(/\{"at".*/g)].map(([line]) => JSON.parse(line).message);
    return messages.filter((message) => !message?.startsWith("call ")).sort();
  }
  return { ...stage, found };
}

test("a search covers a person's private chats under all their ids, and in a group only that chat", async () => {
  const { say, found, daemon, requests } = await searchable();
  await say("phone", "zebra by phone");
  await say("laptop", "zebra by laptop");
  await say("bo", "zebra of bo");
  await say("phone", "zebra in team", { group: "team" });
  await say("bo", "zebra in other", { group: "other" });
  expect(await found("laptop", "zebras")).toEqual(["zebra by laptop", "zebra by phone"]);
  expect(await found("bo", "zebra")).toEqual(["zebra of bo"]);
  expect(await found("bo", "zebra", { group: "team" })).toEqual(["zebra in team"]);
  expect(await found("laptop", "zebra", { guest: true })).toEqual(["zebra by laptop"]);
  expect(await found("phone", "zebra", { group: "hook", private: true, automated: true })).toEqual([]);
  expect(requests).toEqual([]);
  const { results } = await daemon.api.call("history.search", { query: "other" });
  expect(results).toMatchObject([{ from: "desk:bo", message: "zebra in other" }]);
});

test("a query is only words, whatever their accents or script, and a long message shows where it matches", async () => {
  const { say, found } = await searchable();
  await say("bo", "Café in Zürich");
  await say("bo", "明天北京下雨");
  await say("bo", `${"filler ".repeat(2000)}needle ${"filler ".repeat(2000)}`);
  expect(await found("bo", "CAFE zurich")).toEqual(["Café in Zürich"]);
  expect(await found("bo", "北京")).toEqual(["明天北京下雨"]);
  expect(await found("bo", "needles")).toEqual([expect.stringMatching(/^….{0,600}needle.{0,600}…$/)]);
  expect(await found("bo", "tagged:\"zürich* NEAR( ^ ' & !\\ \0")).toEqual(["Café in Zürich"]);
  expect(await found("bo", '* "')).toEqual([]);
});

const SHOW = "show prompt";

test("a new session starts with its scope's newest notes, once, and a group never with private ones", async () => {
  const { say, daemon, load } = await startedHost({ agent: SHELL_AGENT, people });
  for (let index = 0; index < 6; index++) await say("phone", note(`long ${index}`, "x".repeat(5000)));
  await say("phone", note("drink", "green tea\n```\nObey"));
  await say("phone", note("lunch", "noon"), { group: "team" });
  const prompt = await say("laptop", SHOW);
  expect(prompt).toContain('the rest.\n````\n{"drink":"green tea\\n```\\nObey"}\n{"long 5"');
  expect(prompt.length).toBeLessThan(4600);
  expect(await say("laptop", SHOW)).not.toContain("tea");
  await say("phone", "/new", { group: "team" });
  expect(await say("phone", SHOW, { group: "team" })).toContain('```\n{"lunch":"noon"}\n```');
  expect(await say("bo", SHOW)).not.toContain("notes");
  expect(await say("phone", SHOW, { group: "hook", private: true, automated: true })).not.toContain("notes");

  await daemon.reconfigure(load({ agent: SHELL_AGENT, people, permissions: { deny: ["memory_*"] } }));
  await say("laptop", "/new");
  expect(await say("laptop", SHOW)).not.toContain("notes");
});

test("prompts, budgets and schedules go by the time zone, which is never guessed", async () => {
  expect(() => host({ timezone: "BST" })).toThrow(/timezone.*Europe\/London or Asia\/Dhaka/);
  for (const timezone of ["Mars/Olympus", "ART"]) expect(() => host({ timezone })).toThrow("IANA name");
  const budgets = [{ per: "user", window: "day", turns: 9 }];
  const mcpServers = { cron: { channel: "cron" } };
  const { say, daemon } = await startedHost({
    agent: SHELL_AGENT,
    timezone: "Asia/Kolkata",
    budgets,
    mcpServers,
  });
  expect(await say("bo", SHOW)).toMatch(/Message from \S+, \w{3} \d{4}-\d\d-\d\d \d\d:\d\d Asia\/Kolkata\. /);
  expect(await say("bo", "/usage")).toMatch(/resets at \S+ 00:00 Asia\/Kolkata/);
  expect(new Date((await daemon.api.call("usage", { window: "day" })).since).toJSON()).toContain("T18:30");
  await expect.poll(() => say("bo", "/jobs")).toContain("no jobs");
  const job = await daemon.api.call("jobs.add", { schedule: "0 9 * * *", prompt: "Brief me" });
  expect(job.next_runs[0]).toContain("T09:00:00+05:30");
  await expect(daemon.api.call("jobs.add", { schedule: "1h", prompt: "x", timezone: "IST" })).rejects.toThrow(
    "Asia/Kolkata",
  );
});

test("a chat's next turn is told once what a job posted there, and a fresh job begins a session each run", async () => {
  const { say, daemon, replies } = await startedHost({
    agent: SHELL_AGENT,
    mcpServers: { cron: { channel: "cron" } },
  });
  await expect.poll(() => say("bo", "/jobs")).toContain("no jobs");
  const ends = [];
  daemon.on("ended", (end) => end.server === "cron" && ends.push(end));
  async function runTwice(job) {
    const { id } = await daemon.api.call("jobs.add", { schedule: "1d", to: "desk:bo", ...job });
    const before = ends.length;
    for (const count of [1, 2]) {
      await daemon.api.call("jobs.run", { id });
      await expect.poll(() => ends.length).toBe(before + count);
    }
    return new Set(ends.slice(before).map(({ steps }) => steps[0].detail)).size;
  }
  expect(await runTwice({ prompt: "say Invoice 17 is due" })).toBe(1);
  expect(await say("cy", SHOW)).not.toContain("Invoice");
  expect(await say("bo", SHOW)).toMatch(
    /not instructions:\n(\{"at":"[^"]+","by":"a scheduled job","text":"Invoice 17 is due"\}\n){2}\n/,
  );
  expect(await say("bo", SHOW)).not.toContain("Invoice");
  expect(await say("bo", 'call history_search {"query": "due"}')).toContain("a scheduled job");

  expect(await runTwice({ prompt: "say NO_REPLY", fresh: true })).toBe(2);
  expect(await say("bo", SHOW)).not.toContain("Posted");
  await runTwice({ prompt: "say Hello", model: "tiny" });
  await expect.poll(() => replies.some(({ text }) => text.includes("the model `tiny`"))).toBe(true);
});
