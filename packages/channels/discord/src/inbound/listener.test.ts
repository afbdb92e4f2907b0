import { REST } from "@discordjs/rest";
import { WebSocketManager, WebSocketShardEvents } from "@discordjs/ws";
import { checkChannel } from "@hooman/channel-protocol/testing";
import { expect, onTestFinished, test } from "vitest";
import { FakeDiscord } from "../../test/fake-discord.ts";
import { start } from "../../test/start.ts";
import { ANN, BOB, BOT, EVE, GENERAL, STAFF, STAFF_ROLE, TOKEN } from "../../test/world.ts";
import { serve } from "../index.ts";

const [HEARTBEAT, IDENTIFY, RESUME] = [1, 2, 6];
const contents = (host) => () => host.events.map(({ content }) => content);
const saved = (host) => expect.poll(() => host.records.get("gateway")).toBeDefined();

async function beating() {
  const discord = await new FakeDiscord().start();
  discord.gateway.heartbeatMs = 200;
  return discord;
}

test("a first start answers nothing old", async () => {
  const discord = await new FakeDiscord().start();
  discord.aheadMs = -60_000;
  discord.write("old");
  discord.aheadMs = 0;
  const { host } = await start({ discord });
  discord.write("new");
  expect((await host.nextEvent()).content).toBe("new");
});

test("a message that could not be stored is not confirmed, and the next process resumes before it", async () => {
  const { discord, host } = await start({ discord: await beating() });
  await saved(host);
  host.stores = false;
  discord.write("unstored");
  discord.write("talk", { channel: GENERAL });
  const beats = discord.gateway.sent(HEARTBEAT).length;
  await expect.poll(() => discord.gateway.sent(HEARTBEAT).length).toBeGreaterThan(beats + 1);
  await host.stop();
  discord.write("while down");
  const reads = discord.callsTo(/GET .*messages$/).length;
  const next = await start({ discord, records: host.records });
  await expect.poll(contents(next.host)).toEqual(["unstored", "while down"]);
  expect([discord.gateway.sent(IDENTIFY).length, discord.callsTo(/GET .*messages$/).length]).toEqual([
    1,
    reads,
  ]);
});

test("without a session to resume, everything that was missed is read back, in order and once", async () => {
  const env = { DISCORD_ALLOW: `${ANN.id},${BOB.id}` };
  const { discord, host } = await start({ env });
  const edited = discord.write("before");
  await host.nextEvent();
  await saved(host);
  await host.stop();
  discord.gateway.expire();
  discord.edit(edited, "edited");
  discord.write("from bob", { author: BOB });
  discord.mention("first");
  for (let count = 0; count < 120; count++) discord.write("talk", { channel: GENERAL, author: EVE });
  discord.mention("second");
  const threads = [discord.thread(GENERAL), discord.thread(GENERAL), discord.thread(GENERAL, [ANN])];
  for (const channel of threads) discord.mention("in a thread", { channel });
  for (const channel of threads.slice(1)) discord.channel(channel).thread_metadata.archived = true;
  discord.aheadMs = 3 * 60 * 60_000;
  const next = await start({ discord, env, records: host.records });
  discord.mention("live");
  await expect.poll(() => next.host.events.length).toBe(8);
  const heardIn = (session) =>
    next.host.events.filter(({ meta }) => meta.session === session).map(({ content }) => content);
  expect([ANN.id, BOB.id, GENERAL, ...threads.map((id) => `${GENERAL}:${id}`)].map(heardIn)).toEqual([
    ["edited"],
    ["from bob"],
    ["first", "second", "live"],
    ...threads.map(() => ["in a thread"]),
  ]);
});

test("a read-back that is cut short starts again, and goes by people's roles", async () => {
  const env = { DISCORD_ALLOW: STAFF_ROLE };
  const { discord, host } = await start({ env });
  await host.stop();
  discord.gateway.expire();
  host.records.delete("gateway");
  discord.mention("no staff", { author: BOB });
  discord.mention("missed");
  const reached = Promise.withResolvers();
  discord.intercept(/GET .*\/messages$/, () => new Promise(() => reached.resolve()));
  const second = await start({ discord, env, records: host.records });
  await reached.promise;
  await second.host.stop();
  const third = await start({ discord, env, records: host.records });
  expect((await third.host.nextEvent()).content).toBe("missed");
});

test("edits that the gateway brings during a read-back do not undo a later one", async () => {
  const discord = await new FakeDiscord().start();
  const held = Promise.withResolvers();
  discord.intercept(/GET .*\/messages$/, (proceed) => held.promise.then(proceed));
  const { host } = await start({ discord });
  discord.edit(discord.edit(discord.write("at 5"), "at 6"), "at 7");
  discord.write("that is all");
  held.resolve();
  await saved(host);
  discord.write("the end");
  await expect.poll(contents(host)).toEqual(["at 7", "that is all", "the end"]);
});

test("what a stranger wrote does not run when it is read back after their pairing", async () => {
  const { discord, host } = await start();
  discord.write("as a stranger", { author: EVE });
  await host.pair({
    action: "approve",
    code: /pair (\w+)/.exec((await discord.posted("hooman pair")).content)[1],
  });
  await host.stop();
  host.records.delete("gateway");
  discord.write("as a member", { author: EVE });
  const next = await start({ discord, records: host.records });
  expect((await next.host.nextEvent()).content).toBe("as a member");
});

test.each([
  ["a request to reconnect", (gateway) => gateway.tell({ op: 7 })],
  ["a broken connection", (gateway) => gateway.drop()],
  ["heartbeats without an answer", (gateway) => Object.assign(gateway, { answersHeartbeats: false })],
])("it resumes after %s", async (_name, disturb) => {
  const { discord, host } = await start({ discord: await beating() });
  await saved(host);
  disturb(discord.gateway);
  discord.write("meanwhile");
  await expect.poll(() => discord.gateway.sent(RESUME).length).toBeGreaterThan(0);
  expect((await host.nextEvent()).content).toBe("meanwhile");
  expect(discord.gateway.sent(IDENTIFY)).toHaveLength(1);
});

test("a resume that Discord closes gives way to a new session", async () => {
  const { discord, host } = await start();
  await saved(host);
  await host.stop();
  discord.gateway.refusal = 4000;
  discord.write("meanwhile");
  const next = await start({ discord, records: host.records });
  expect((await next.host.nextEvent()).content).toBe("meanwhile");
  expect(discord.gateway.sent(IDENTIFY)).toHaveLength(2);
});

test("without the content intent it says how to turn that on, and hears mentions meanwhile", async () => {
  const discord = await new FakeDiscord().start();
  discord.gateway.mayReadContent = false;
  const { host, status } = await start({ discord, until: "degraded" });
  expect(status.detail).toContain("Turn on Message Content Intent");
  await saved(host);
  const channel = discord.thread(GENERAL);
  discord.mention("heard", { channel });
  discord.write("hidden", { channel });
  expect((await host.nextEvent()).content).toBe("heard");
  expect((await host.nextEvent()).content).toContain("has to mention it");
});

test.each([
  [
    "a wrong token",
    "down",
    /Reset Token/,
    (_discord, env) => Object.assign(env, { DISCORD_BOT_TOKEN: "a.wrong.one" }),
  ],
  [
    "a refused intent",
    "down",
    /Message Content Intent/,
    ({ gateway }) => Object.assign(gateway, { refusal: 4014 }),
  ],
  [
    "few sessions left",
    "down",
    /connects again in 60 min/,
    (discord) => Object.assign(discord, { sessionsLeft: 3 }),
  ],
  [
    "an endpoint",
    "degraded",
    /Empty the Interactions/,
    (discord) => Object.assign(discord, { interactionsEndpoint: "https://example.com" }),
  ],
  [
    "a hidden channel",
    "degraded",
    /lacks View Channel/,
    (discord) => discord.deny(STAFF, BOT, "ViewChannel"),
  ],
  [
    "missing permissions",
    "degraded",
    /lacks Read Message History and Attach Files in #staff/,
    (discord) => discord.deny(STAFF, BOT, "ReadMessageHistory", "AttachFiles"),
  ],
  [
    "no server",
    "ok",
    /no server yet.*client_id=900000000000000001&/,
    (discord) => Object.assign(discord, { inGuild: false }),
  ],
])("the status names %s, with the fix", async (_name, until, detail, prepare) => {
  const [discord, env] = [await new FakeDiscord().start(), { DISCORD_SHARED: STAFF }];
  prepare(discord, env);
  expect((await start({ discord, env, until })).status.detail).toMatch(detail);
});

test("a fault leaves the status once it is fixed", async () => {
  const discord = await beating();
  discord.deny(STAFF, BOT, "SendMessages");
  const { host } = await start({ discord, env: { DISCORD_ALLOW: STAFF }, until: "degraded" });
  discord.deny(STAFF, BOT);
  expect((await host.status("ok")).detail).toBe("@hooman");
});

test("it passes the protocol's check", async () => {
  const discord = await new FakeDiscord().start();
  const results = await checkChannel(serve, { env: discord.env, session: ANN.id, waitMs: 100 });
  expect(results.filter(({ outcome }) => outcome === "failed")).toEqual([]);
  expect(discord.sent).toHaveLength(2);
});

test("discord.js takes the fake gateway for Discord's, and resumes on it", async () => {
  const discord = await new FakeDiscord().start();
  const rest = new REST({ api: discord.env.DISCORD_API_URL }).setToken(TOKEN);
  const client = new WebSocketManager({ token: TOKEN, intents: 1 << 12, rest });
  const events = [];
  client.on(WebSocketShardEvents.Dispatch, ({ t }) => events.push(t));
  await client.connect();
  onTestFinished(() => client.destroy());
  discord.gateway.drop();
  discord.write("meanwhile");
  await expect.poll(() => events).toEqual(["READY", "MESSAGE_CREATE", "RESUMED"]);
});
