import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { hosted } from "../../test/events-host.ts";
import { eventsServer, Tracker } from "../../test/events-server.ts";
import { fixture, scratch } from "../../test/harness.ts";
import { everything, fromFetch, serve } from "../../test/http.ts";

const OPENED = { name: "ticket.opened", prompt: "Triage it." };

async function remote(mode = "push", intercept = (_: Request): Response | undefined => undefined) {
  const tracker = new Tracker(scratch());
  const { fetch } = createMcpHandler(eventsServer(tracker, mode));
  const http = await serve(fromFetch(async (request) => intercept(request) ?? fetch(request)));
  const entry = (...events: object[]) => ({ url: http.url, events: events[0] ? events : [OPENED] });
  return { tracker, http, entry };
}

describe.each(["poll", "push"])("by %s", (mode) => {
  test("a local server of both revisions is started once, sends its events and keeps its tools", async () => {
    const tracker = new Tracker(scratch());
    tracker.open("before");
    const it = hosted({ ...tracker.entry(mode, "poses"), events: [OPENED] });
    expect(await it.becomes("ok")).toBe(`"ticket.opened" events by ${mode}`);
    expect(it.cursors()).toEqual(["1"]);
    tracker.open("a", { content: "/new", user_name: "Olga", meta: { user: "olga" } });
    await it.hasStored("a");
    // The server's own attempt to speak as a channel is not among them.
    expect(it.store.events).toEqual([
      {
        id: expect.any(String),
        automated: true,
        sent_at: expect.any(Number),
        content: "Triage it.",
        meta: { session: "ticket.opened" },
        event: {
          name: "ticket.opened",
          eventId: "a",
          timestamp: expect.any(String),
          data: { id: "a", content: "/new", user_name: "Olga", meta: { user: "olga" } },
        },
      },
    ]);
    await expect.poll(it.cursors).toEqual(["2"]);
    expect(await it.call("whoami")).toMatchObject({ content: [{ text: '"nobody"' }] });
    expect(tracker.read("starts")).toHaveLength(1);
  });

  test("the cursor waits while the queue is full, and the next run catches up in order", async () => {
    const { tracker, entry } = await remote(mode);
    const first = hosted(entry());
    await first.becomes("ok");
    first.store.isFull = true;
    const ids = [..."abcdefghijkl"];
    for (const id of ids) tracker.open(id);
    await expect.poll(() => first.offered.length).toBeGreaterThan(1);
    expect(new Set(first.offered)).toEqual(new Set("a"));
    await first.pool.close();
    expect(first.cursors()).toEqual(["0"]);

    first.store.isFull = false;
    const second = hosted(entry(), first.store);
    await second.hasStored(...ids);
    await expect.poll(second.cursors).toEqual(["12"]);
  });

  test("events that have expired are reported as a gap, and the rest arrive", async () => {
    const { tracker, entry } = await remote(mode);
    const first = hosted(entry());
    await first.becomes("ok");
    await first.pool.close();
    for (const id of "abc") tracker.open(id);
    tracker.note("expired", 2);
    const second = hosted(entry(), first.store);
    await second.hasStored("c");
    expect(await second.becomes("ok")).toMatch(/some may have been missed before 2\d{3}-/);
    expect(second.heard("problem")).toEqual([expect.stringContaining("may have been missed")]);
  });

  test("an outage behind the server shows in its health until it is over", async () => {
    const { tracker, entry } = await remote(mode);
    const it = hosted(entry());
    await it.becomes("ok");
    tracker.note("outage", "The database is away");
    expect(await it.becomes("degraded")).toBe('"ticket.opened" events are late: The database is away.');
    tracker.open("a");
    tracker.clear("outage");
    await it.hasStored("a");
    await it.becomes("ok");
  });

  test.each(["local", "remote"])("data of a %s server that is nested too deeply is cut", async (place) => {
    const { tracker, entry } = await remote(mode);
    const it = hosted(place === "local" ? { ...tracker.entry(mode), events: [OPENED] } : entry());
    await it.becomes("ok");
    const list = JSON.parse(`${"[".repeat(300)}"]"${"]".repeat(300)}`);
    tracker.open("deep", { list, again: list, title: "[Kept" });
    tracker.open("a");
    await it.hasStored("deep", "a");
    const { data } = it.store.events[0].event;
    expect(data.title).toBe("[Kept");
    expect(data.again.flat(200)).toEqual(["[left out: nested too deeply]"]);
  });

  test("what happens while a remote server is away arrives once it is back", async () => {
    const { tracker, http, entry } = await remote(mode);
    const it = hosted(entry());
    await it.becomes("ok");
    http.down();
    await it.reaches("down");
    tracker.open("a");
    await http.up();
    await it.hasStored("a");
  });
});

test("a cursor that the server refuses is replaced, and reported as a gap", async () => {
  const { tracker, entry } = await remote();
  const first = hosted(entry());
  await first.becomes("ok");
  await first.pool.close();
  for (const key of Object.keys(first.store.state)) first.store.state[key] = "of another server";
  const second = hosted(entry(), first.store);
  expect(await second.becomes("ok")).toContain("missed");
  tracker.open("a");
  await second.hasStored("a");
});

test("a new prompt keeps the cursor, and new arguments start from now", async () => {
  const { tracker, entry } = await remote();
  const it = hosted(entry());
  await it.becomes("ok");
  await it.pool.configure({});
  tracker.open("a", { team: "red" });
  const red = { ...OPENED, arguments: { team: "red" } };
  await it.pool.configure({ it: entry({ ...OPENED, prompt: "Close it." }, red) });
  await expect.poll(it.cursors).toEqual(["1", "1"]);
  tracker.open("b", { team: "red" });
  await expect
    .poll(() => it.store.events.map(({ content, event }) => `${event.eventId}: ${content}`).sort())
    .toEqual(["a: Close it.", "b: Close it.", "b: Triage it."]);
});

test("an event that is sent again after a restart has the same id", async () => {
  const { tracker, entry } = await remote();
  const first = hosted(entry());
  await first.becomes("ok");
  tracker.open("a");
  await first.hasStored("a");
  await first.pool.close();
  for (const id of "ab") tracker.open(id);
  const second = hosted(entry(), first.store);
  await second.hasStored("a", "b");
  expect(second.offered).toEqual(["a", "b"]);
});

test("`session` gives each value at its path a conversation", async () => {
  const { tracker, entry } = await remote();
  const it = hosted(entry({ ...OPENED, session: "data.customers[0]" }));
  await it.becomes("ok");
  for (const [id, customer] of Object.entries({ a: "ana", b: 7, c: "x".repeat(5000) }))
    tracker.open(id, { customers: [customer] });
  await it.hasStored(..."abc");
  expect(it.store.events.map(({ meta }) => meta.session)).toEqual([
    "ticket.opened:ana",
    "ticket.opened:7",
    expect.stringMatching(/^ticket.opened:\w{32}$/),
  ]);
});

test("events that lack the value of `session` share no conversation, and that is said once", async () => {
  const { tracker, entry } = await remote();
  const it = hosted(entry({ ...OPENED, session: "data.customer" }));
  await it.becomes("ok");
  const customers = [undefined, undefined, "", "", {}, {}];
  for (const [id, customer] of customers.entries()) tracker.open(`${id}`, { customer });
  await it.hasStored(..."012345");
  expect(new Set(it.store.events.map(({ meta }) => meta.session)).size).toBe(customers.length);
  expect(it.heard("problem")).toEqual([expect.stringContaining('no text or number at "data.customer"')]);
});

test("a pushed event that cannot be read shows in the health, and later ones arrive", async () => {
  const tracker = new Tracker(scratch());
  const it = hosted({ ...tracker.entry("push"), events: [{ name: "alarm" }] });
  await it.becomes("ok");
  await it.call("flood");
  await it.call("ring", { times: 1 });
  await it.hasStored("0");
  await expect.poll(() => it.statuses.at(-1).detail).toContain("some may have been missed");
  expect(it.heard("problem")).toContainEqual(expect.stringContaining("an event that cannot be read"));
});

test("a burst that the server cannot replay outlasts a full queue", async () => {
  const { entry } = await remote();
  const it = hosted(entry({ name: "alarm" }));
  await it.becomes("ok");
  it.store.isFull = true;
  await it.call("ring", { times: 1500 });
  await expect.poll(() => it.offered.length).toBeGreaterThan(2);
  it.store.isFull = false;
  await it.hasStored(...Array.from({ length: 1500 }, (_, index) => `${index}`));
  expect(it.store.events[0].content).toBe('The event "alarm" has occurred.');
});

test("an event that is too large arrives without its data", async () => {
  const { tracker, entry } = await remote();
  const it = hosted(entry());
  await it.becomes("ok");
  tracker.open("a", { log: "x".repeat(5 * 1024 * 1024) });
  await it.hasStored("a");
  expect(it.store.events[0].event).toMatchObject({ omitted: expect.stringContaining("4 MiB") });
  expect(it.store.events[0].event.data).toBeUndefined();
});

test.each([
  [{ name: "ticket.opend" }, /no such event\. Did you mean "ticket.opened"\?$/],
  [{ name: "mail" }, /Set "name" to one of .*alarm/],
  [{ ...OPENED, arguments: { tean: "red" } }, /tean.*Correct its "arguments" \(it takes team\)\.$/],
  [{ ...OPENED, arguments: { team: "secret" } }, /That team is private\. Give the server's login access/],
])("the subscription %j is refused with the fix, and the others go on", async (wrong, fix) => {
  const { tracker, entry } = await remote();
  const it = hosted(entry(wrong, OPENED));
  expect(await it.becomes("degraded")).toMatch(fix);
  expect(it.statuses).toHaveLength(1);
  tracker.open("a");
  await it.hasStored("a");
});

test("a passing failure of the first request does not settle on the older revision", async () => {
  const failures = [new Response("Slow down", { status: 429 })];
  const { entry } = await remote("push", () => failures.pop());
  expect(await hosted(entry()).becomes("ok")).toContain("by push");
});

describe("a server without the extension keeps its tools, and its health names the fix", () => {
  const lack = /without the Events extension.*remove "events"/;

  test.each(["server.ts", "stateless-server.ts"])("%s, which is started once", async (file) => {
    const it = hosted({ ...fixture([], {}, file), events: [OPENED] });
    expect(await it.becomes("down")).toMatch(lack);
    await expect.poll(() => it.tools().length).toBeGreaterThan(0);
    expect(it.heard("state").map(({ state }) => state)).toEqual(["connected"]);
  });

  test.each(["streamable-http", "sse"] as const)("over %s", async (kind) => {
    const { url } = await serve(everything(kind).handler);
    const it = hosted({ url, events: [OPENED] });
    expect(await it.becomes("down")).toMatch(lack);
    expect(await it.call("echo", { message: "hi" })).toMatchObject({ content: [{ text: "Echo: hi" }] });
  });
});
