// `pnpm bench:cost [CHECKOUT]` prints what users pay for, beside the version that is built in another checkout.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, test } from "vitest";
import { stopListening } from "../../../../packages/agent/test/listen.ts";
import { ANN, BOB, fourMoreChannels, GROUP, startAssistant } from "../harness/assistant.ts";
import { CLI } from "../harness/index.ts";
import { setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

const { OTHER_CHECKOUT } = process.env;
const VERSIONS = [CLI, ...(OTHER_CHECKOUT ? [join(OTHER_CHECKOUT, "apps/cli/dist/hooman.js")] : [])];
/** A whole header comes once in 25 turns, so a multiple of that gives a true mean. */
const EXCHANGES = 25;
const ROUNDS = 9;
const MS_PER_TICK = 1000 / Number(execFileSync("getconf", ["CLK_TCK"]));

const rows = [];
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function addRow(what: string, unit: string, [ours, other]: number[]) {
  const figure = (value) => `${Math.round(value).toLocaleString("en")} ${unit}`;
  rows.push([what, figure(ours), ...(other ? [figure(other), (ours / other).toFixed(2)] : [])]);
}

/** The resident MiB and the CPU milliseconds of a process and all below it. */
function usageOf(pid: number): { memory: number; cpu: number } {
  const listed = execFileSync("ps", ["-eo", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const all = listed.map((line) => line.trim().split(/\s+/).map(Number));
  const tree = all.filter(([id]) => id === pid);
  for (const [parent] of tree) tree.push(...all.filter(([, itsParent]) => itsParent === parent));
  const sum = (values) => values.reduce((total, value) => total + Number(value), 0);
  // Its own time in user and system mode, and that of the children which have ended.
  const ticks = ([id]) =>
    readFileSync(`/proc/${id}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 15);
  return { memory: sum(tree.map(([, , rss]) => rss)) / 1024, cpu: sum(tree.flatMap(ticks)) * MS_PER_TICK };
}

/** Gives each version's result. They take turns, so that a busy moment costs both. */
async function each<T, R>(versions: T[], work: (version: T) => Promise<R>): Promise<R[]> {
  const results = [];
  for (const version of versions) results.push(await work(version));
  return results;
}

/** The mean that an exchange adds to later requests, for each version. */
async function growth(assistants, sender: (index: number) => object, first: number[]) {
  let last = first;
  for (let index = 1; index <= EXCHANGES; index++)
    last = await Promise.all(assistants.map(({ exchange }) => exchange(sender(index))));
  return last.map((size, version) => (size - first[version]) / EXCHANGES);
}

afterEach(stopListening);
afterAll(() => {
  const head = ["", "This version", ...(OTHER_CHECKOUT ? ["The other", "Ratio"] : [])];
  const lines = [head, head.map((_, index) => (index ? "--:" : "---")), ...rows];
  console.log(lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
});

test("the built-in agent with five channels", async () => {
  const first = async (cli) => (await startAssistant({ cli, servers: await fourMoreChannels() })).exchange();
  addRow('The built-in agent\'s request for "hello", with five channels', "B", await each(VERSIONS, first));
});

test("the built-in agent with Telegram", async () => {
  const assistants = await each(VERSIONS, (cli) => startAssistant({ cli }));
  const usage = () => assistants.map(({ home }) => usageOf(home.daemon.pid));
  const first = await each(assistants, ({ exchange }) => exchange());
  addRow("The same with Telegram alone", "B", first);
  await sleep(15_000);
  const idle = usage();
  addRow(
    "What a short exchange adds to every later request",
    "B",
    await growth(assistants, () => ({}), first),
  );
  const cpu = usage().map(({ cpu }, version) => (cpu - idle[version].cpu) / EXCHANGES);

  const inGroup = (index) => ({ from: [ANN, BOB][index % 2], chat: GROUP });
  const firstInGroup = await each(assistants, ({ exchange }) => exchange(inGroup(0)));
  addRow("The same in a group where two take turns", "B", await growth(assistants, inGroup, firstInGroup));
  addRow(
    "The process tree, idle, with Telegram",
    "MiB",
    idle.map(({ memory }) => memory),
  );
  addRow("CPU for a message", "ms", cpu);
});

test("real Claude", async () => {
  const daemon = { sessions: { timeout: "2s" } };
  const stages = await each(VERSIONS, (cli) =>
    setStage(ONE_OF_EACH[0], { cli, daemon, operators: ["chat:olga"] }),
  );
  async function timeToModel({ model, request }, user: string, round: number) {
    const sent = performance.now();
    const { task, answered } = request(user, undefined, "", `${user}-${round}`);
    await answered();
    return model.reachedAt.get(task) - sent;
  }
  const untilClosed = () => sleep(3500);
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const onHost = await each(stages, async (stage) => {
      const times = { fresh: await timeToModel(stage, "olga", round), open: 0, resumed: 0 };
      await sleep(500);
      times.open = await timeToModel(stage, "olga", round);
      await untilClosed();
      times.resumed = await timeToModel(stage, "olga", round);
      await untilClosed();
      return times;
    });
    const sandboxed = await timeToModel(stages[0], "ana", round);
    await untilClosed();
    // The first round waits for the daemons' start and fills the caches.
    if (round > 0) rounds.push({ onHost, sandboxed });
  }
  const medians = (kind) =>
    stages.map((_, version) => median(rounds.map(({ onHost }) => onHost[version][kind])));
  addRow("Real Claude, from a message to its model request: open session", "ms", medians("open"));
  addRow("The same for a new session", "ms", medians("fresh"));
  addRow("The same for a resumed session", "ms", medians("resumed"));
  const sandboxed = median(rounds.map(({ sandboxed }) => sandboxed));
  addRow("The same for a new one in a sandbox, beside the other's on the host", "ms", [
    sandboxed,
    medians("fresh")[1],
  ]);
});
