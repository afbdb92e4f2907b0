// `pnpm bench:cluster folders`: how long a save and a restore take, beside a plain copy of the same files.
import { loadavg } from "node:os";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { homeOn } from "./homes.ts";

const postgres = usePostgres();
const TURN = "head -c 20000 /dev/urandom | base64 >> transcript; date >> files/1/xaa";
const COMMIT = "git add .; git -c user.name=O -c user.email=o@example.com commit -qm Work";
const fill = (count, transcriptMB) => `
  for n in $(seq ${count / 100}); do mkdir -p files/$n; head -c 300000 /dev/urandom | base64 | (cd files/$n; split -b 4053); done
  head -c ${transcriptMB * 750_000} /dev/urandom | base64 > transcript`;
const SIZES = [
  [100, 1],
  [2000, 10],
  [20_000, 50],
];

async function timed(action) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await action();
  const { user, system } = process.cpuUsage(cpu);
  return `${Math.round(performance.now() - start)} (${Math.round((user + system) / 1000)})`;
}

test.each(["directory", "checkout"])("a %s in a sandbox", { timeout: 900_000 }, async (kind) => {
  const rows = {};
  for (const [count, transcriptMB] of SIZES) {
    const url = await postgres.database();
    const [a, b] = [await homeOn(url, "a"), await homeOn(url, "b")];
    if (kind === "checkout")
      await a.sh(
        `git init -q app; cd app; ${fill(count, 0)}; ${COMMIT}; git clone -q --no-local . ${b.repository}`,
      );
    const delay = monitorEventLoopDelay();
    const row = {};
    let session = await a.session();
    if (kind === "directory") await session.run(fill(count, transcriptMB));
    row["cp -r"] = await timed(() => a.sh(`cp -r ${session.cwd} copy`));
    delay.enable();
    row["first save"] = await timed(session.close);
    row["open again"] = await timed(async () => (session = await a.session()));
    await session.run(TURN);
    row["save a turn"] = await timed(session.close);
    row.restore = await timed(async () => (session = await b.session()));
    const sum = await session.run(`${TURN}; cksum transcript`);
    await session.close();
    row.return = await timed(async () => (session = await a.session()));
    expect(await session.run("cksum transcript")).toBe(sum);
    await session.close();
    rows[`${count} files${kind === "directory" ? `, ${transcriptMB} MB transcript` : ""}`] = {
      ...row,
      "longest stall": Math.round(delay.max / 1e6),
    };
  }
  console.log(`In ms, with this process's CPU time in brackets. The load was ${loadavg()[0].toFixed(1)}.`);
  console.table(rows);
});
