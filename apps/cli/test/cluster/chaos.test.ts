import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { PASSWORD, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { ChaosRecord, seeded } from "../chaos/record.ts";
import { networkAround } from "./network.ts";
import { living, Nodes } from "./nodes.ts";

const FAILOVER_MS = 30_000;
/** The second is longer than a lease, so that every node's has run out when the database returns. */
const OUTAGES_MS = [1000, 12_000];
const postgres = usePostgres();

test("nothing is lost, repeated or out of order through a killed node, a frozen node, a cut link and a database crash", {
  timeout: 400_000,
}, async () => {
  const random = seeded(Number(process.env.CHAOS_SEED ?? 1));
  const record = new ChaosRecord(random);
  const { channel, agent } = record;
  const config = { daemon: { sessions: { max: 4 } } };
  const url = await postgres.database();
  const nodes = await Nodes.on(url, { servers: { channel }, agent, config });
  const addHost = await networkAround(url);
  const all = await Promise.all(
    ["a", "b", "c"].map(async (name) => {
      const host = await addHost();
      const home = Object.assign(await nodes.home(name, host.url), { host });
      await home.start([], host.wrapper);
      return home;
    }),
  );
  const daemons = all.map(({ daemon }) => daemon);
  const took = {};

  // As a channel must, this one sends nothing new after a refusal until it has sent the refused ones again.
  let refused = false;
  channel.handlers["notifications/hooman/channel/reject"] = (_params, connection) => {
    refused ||= connection === channel.connection;
  };
  const traffic = setInterval(() => refused || record.send(`s${Math.floor(random() * 15)}`), 50);
  onTestFinished(() => clearInterval(traffic));

  /** Waits until all that was sent so far, and some more, has its answer. */
  async function catchUp(timeout) {
    const target = record.events.length + 40;
    const behind = () => record.events.length < target || record.open[0] < target;
    await expect.poll(behind, { timeout, interval: 100 }).toBe(false);
  }

  async function failOver(name, strike) {
    await catchUp(FAILOVER_MS);
    const victim = await nodes.holder(channel);
    // With a turn under way on it, so that a conversation has to move as well.
    await new Promise((resolve) => {
      const { script } = agent;
      agent.script = (turn) => {
        if (nodes.of(turn.connection) === victim) resolve(Object.assign(agent, { script }));
        return script(turn);
      };
    });
    const struck = Date.now();
    strike(victim);
    const stranded = record.open;
    await nodes.holder(channel, victim);
    await expect
      .poll(() => record.open.filter((number) => stranded.includes(number)), { timeout: FAILOVER_MS })
      .toEqual([]);
    took[name] = Date.now() - struck;
    expect(took[name]).toBeLessThan(FAILOVER_MS);
    return victim;
  }

  const stepsDown = (home) =>
    expect.poll(() => living(channel).map((each) => nodes.of(each).name)).not.toContain(home.name);

  async function rejoins(home) {
    // A statement that went down a cut link is given up after 20 s.
    const size = async () => (await home.json("status")).nodes?.length;
    await expect.poll(size, { timeout: 2 * FAILOVER_MS, interval: 500 }).toBe(3);
    await catchUp(FAILOVER_MS);
  }

  const killed = await failOver("killed", ({ daemon }) => daemon.kill("SIGKILL"));
  await killed.start([], killed.host.wrapper);
  daemons.push(killed.daemon);

  const frozen = await failOver("frozen", ({ daemon }) => daemon.kill("SIGSTOP"));
  frozen.daemon.kill("SIGCONT");
  await stepsDown(frozen);
  await rejoins(frozen);

  const cut = await failOver("cut", ({ host }) => host.cut());
  await stepsDown(cut);
  cut.host.mend();
  await rejoins(cut);

  const joined = async () => (await all[0].json("status")).nodes.map(({ joinedAt }) => joinedAt);
  const before = await joined();
  for (const outage of OUTAGES_MS) {
    await postgres.crash();
    const firstInOutage = record.events.length;
    record.send("s0");
    await sleep(outage);
    expect(channel.acked.filter((id) => Number(id) >= firstInOutage)).toEqual([]);
    await postgres.start();
    const returned = Date.now();
    refused = false;
    record.resend();
    await catchUp(FAILOVER_MS);
    took[`outage of ${outage}`] = Date.now() - returned;
  }

  clearInterval(traffic);
  await expect.poll(() => record.open, { timeout: FAILOVER_MS }).toEqual([]);
  expect([record.faults, record.setAside, living(channel).length]).toEqual([[], [], 1]);
  expect(await joined()).toEqual(before);
  expect(await Promise.all(all.map((home) => home.stop()))).toEqual([0, 0, 0]);
  await expect.poll(() => record.survivors).toEqual([]);
  expect(daemons.map(({ output, errors }) => output + errors).join()).not.toContain(PASSWORD);

  const again = record.events.filter(({ prompts }) => prompts > 1).length;
  console.log({ events: record.events.length, cutOffAndRunAgain: again, took });
});
