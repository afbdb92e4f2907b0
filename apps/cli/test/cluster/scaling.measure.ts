// `pnpm bench:cluster`. OTHER names a built checkout of another version, which then takes turns with this one.
// SLOTS, WINDOW_S and ROUNDS change the load. It needs Linux, and PostgreSQL's pg_stat_statements.
import { readFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { CLI } from "../harness/home.ts";
import { FakeAgent, FakeChannel } from "../harness/index.ts";
import { Nodes } from "./nodes.ts";

const [slots, seconds, rounds] = Object.entries({ SLOTS: 10, WINDOW_S: 10, ROUNDS: 3 }).map(([name, usual]) =>
  Number(process.env[name] ?? usual),
);
const OTHER = process.env.OTHER && resolve(process.env.OTHER, "apps/cli/dist/hooman.js");
const WARM_UP_MS = 5000;
const postgres = usePostgres({ shared_preload_libraries: "pg_stat_statements" });

/** The processor time of a process and of its children that have ended, in ms. */
function processorTime(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return 10 * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
  } catch {
    // It has just ended, and now counts for its parent.
    return 0;
  }
}

async function costs(url, homes) {
  const [{ calls }] = await postgres.administer(url, "SELECT sum(calls) AS calls FROM pg_stat_statements");
  const backends = readFileSync(`/proc/${postgres.pid}/task/${postgres.pid}/children`, "utf8").match(/\d+/g);
  const total = (pids) => pids.reduce((sum, pid) => sum + processorTime(pid), 0);
  return {
    statements: Number(calls),
    "daemons' ms": total(homes.map(({ daemon }) => daemon.pid)),
    "database's ms": total([...backends, postgres.pid]),
  };
}

/** Turns a second, from the event to the reply at the channel, and their costs. Each conversation has two messages open. */
async function measure({ cli, size, conversations, turnMs }) {
  const chat = new FakeChannel();
  const agent = new FakeAgent(() => sleep(turnMs, "done"));
  const config = { daemon: { sessions: { max: slots } } };
  const url = await postgres.database();
  await postgres.administer(url, "CREATE EXTENSION pg_stat_statements");
  const nodes = await Nodes.on(url, { servers: { chat }, agent, config });
  const homes = await Promise.all(["a", "b", "c"].slice(0, size).map((name) => nodes.home(name)));
  await Promise.all(homes.map((home) => Object.assign(home, { cli }).start()));
  await nodes.holder(chat);
  let replies = 0;
  chat.handlers["hooman/channel/reply"] = ({ kind, meta }) => {
    if (kind !== "answer") return;
    replies++;
    chat.say("next", { session: meta.session });
  };
  for (let n = 0; n < 2 * conversations; n++) chat.say("first", { session: `s${n % conversations}` });
  await sleep(WARM_UP_MS);
  const before = await costs(url, homes);
  const [earlier, start] = [replies, performance.now()];
  await sleep(seconds * 1000);
  const [turns, took] = [replies - earlier, performance.now() - start];
  const perTurn = Object.entries(await costs(url, homes)).map(([name, cost]) => [
    name,
    (cost - before[name]) / turns,
  ]);
  await Promise.all(homes.map((home) => home.stop()));
  return { rate: (turns * 1000) / took, ...Object.fromEntries(perTurn) };
}

/** Runs the set-ups in turn, prints each one's medians, and gives the first's rate over the second's. */
async function compare(setUps) {
  const runs = Object.fromEntries(Object.keys(setUps).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, setUp] of Object.entries(setUps)) runs[name].push(await measure(setUp));
  const median = (values) => Number(values.sort((a, b) => a - b)[values.length >> 1].toFixed(2));
  const medians = (all) =>
    Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((run) => run[key]))]));
  const table = Object.fromEntries(Object.entries(runs).map(([name, all]) => [name, medians(all)]));
  const [first, second] = Object.values(table).map(({ rate }) => rate);
  console.table(table);
  console.log(
    `Ratio ${(first / second).toFixed(2)}. Costs are per turn. Load ${loadavg()[0].toFixed(1)} on ${availableParallelism()} cores.`,
  );
  return first / second;
}

const options = { timeout: rounds * 2 * (60_000 + 1000 * seconds) };
const loads = [
  ["a conversation for each slot", (size) => size * slots],
  ["more conversations than slots", () => 6 * slots],
];

test.for(loads)("turns of 500 ms on three nodes and on one, with %s", options, async ([, conversations]) => {
  const on = (size) => ({ cli: CLI, size, conversations: conversations(size), turnMs: 500 });
  expect(await compare({ three: on(3), one: on(1) })).toBeGreaterThanOrEqual(2.7);
});

test.runIf(OTHER).for(loads)(
  "turns of no length in this version and the other, with %s",
  options,
  async ([, conversations]) => {
    const on = (cli) => ({ cli, size: 3, conversations: conversations(3), turnMs: 0 });
    expect(await compare({ this: on(CLI), other: on(OTHER) })).toBeGreaterThanOrEqual(0.7);
  },
);
