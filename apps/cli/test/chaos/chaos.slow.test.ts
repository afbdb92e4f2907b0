import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Home } from "../harness/index.ts";
import { ClockFaults } from "./clock-faults.ts";
import { ChaosRecord, seeded } from "./record.ts";

const { CHAOS_EVENTS = 600, CHAOS_KILLS = 15, CHAOS_SEED = 1 } = process.env;
const [events, kills] = [Number(CHAOS_EVENTS), Number(CHAOS_KILLS)];
const timeout = 120_000 + kills * 5000;

test(`${events} events come through ${kills} kills, and as many sleeps and jumps of the clock`, {
  timeout,
}, async () => {
  const random = seeded(Number(CHAOS_SEED));
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const record = new ChaosRecord(seeded(Number(CHAOS_SEED) + 1), { setbacks: 0.04 });
  const { channel, agent } = record;
  const sessions = Array.from({ length: 25 }, (_, n) => `s${n}`);
  const home = new Home();
  const clock = new ClockFaults(home);
  await home.write("mcp.json", { mcpServers: { channel } });
  await home.write("config.json", { agent, daemon: { shutdownGrace: 0 } });
  await home.start();
  const killed = { daemon: 0, agent: 0, channel: 0 };
  const living = (peer) => peer.connections.filter(({ pid, closed }) => pid && !closed);

  for (let round = 1; round <= kills; round++) {
    const target = pick(Object.keys(killed));
    const peer = { agent, channel }[target];
    // The daemon may be hit at any moment of its start. The others have to exist first.
    if (peer) await expect.poll(() => living(peer).length, { timeout: 60_000 }).toBeGreaterThan(0);
    while (record.events.length < (events * round) / kills) {
      record.send(pick(sessions));
      await sleep(random() * 12);
    }
    clock.strike(pick);
    await sleep(random() ** 3 * 1000);
    killed[target]++;
    if (peer) for (const { pid } of living(peer)) process.kill(pid, "SIGKILL");
    else {
      expect(await home.stop("SIGKILL")).toBe(null);
      home.daemon = home.spawn(["daemon"]);
    }
  }

  await expect.poll(() => record.open, { timeout: timeout / 2, interval: 100 }).toEqual([]);
  expect(record.faults).toEqual([]);
  const { messages } = await home.json("events", "--limit", String(events));
  expect(messages.map(({ preview, state }) => [Number(preview), state]).reverse()).toEqual(
    record.setAside.map((number) => [number, "set-aside"]),
  );
  const finished = await home.json("events", "--state", "finished", "--limit", String(events));
  expect(finished.messages.length).toBe(events - record.setAside.length);
  await expect.poll(() => home.daemon.output).toContain("Hooman is running.");
  expect(await home.stop()).toBe(0);
  // The daemon really went by the faked clock.
  expect(Math.abs(new Date(home.log.at(-1).time) - Date.now() - clock.offset)).toBeLessThan(timeout);
  await expect.poll(() => record.survivors).toEqual([]);

  const again = record.events.filter(({ prompts }) => prompts > 1).length;
  console.log({
    events,
    killed,
    clock: clock.counts,
    ...record.setbacks,
    setAside: record.setAside.length,
    cutOffAndRunAgain: again,
  });
});
