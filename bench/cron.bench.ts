import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { META_KEY } from "@hooman/channel-protocol";
import { test } from "vitest";
import { CLI } from "../apps/cli/test/harness/index.ts";
import { callTool, startChannel } from "./channel-process.ts";
import { Table } from "./measure.ts";

const BARE_CRON = join(import.meta.dirname, "baselines/bare-cron.js");
const PERIOD_MS = 2000;

/** Starts a scheduler whose jobs are due on even or on odd seconds, so that the two never work at once. */
async function scheduler(args: string[], second: 0 | 1): Promise<(jobs: number) => Promise<number>> {
  const host = await startChannel(args);
  const job = { schedule: `${second}-59/2 * * * * *`, timezone: "Europe/Berlin", prompt: "Check the build." };
  let added = 0;

  return async (jobs) => {
    for (; added < jobs; added++) {
      // One person may have only a hundred.
      const caller = { id: `chat:person${added}`, operator: false };
      await callTool(host, "add_job", job, { [META_KEY.caller]: caller, [META_KEY.return]: "token" });
    }
    const due = Math.ceil((Date.now() + 100 - second * 1000) / PERIOD_MS) * PERIOD_MS + second * 1000;
    await sleep(due - 50 - Date.now());
    host.events.length = 0;
    await host.peer.until("every job's event", () => host.events[jobs - 1]);
    const late = Date.now() - due;
    assert.equal(new Set(host.events.map(({ meta }) => meta?.session)).size, jobs);
    return late;
  };
}

test("firing", async () => {
  const table = new Table(
    "The `cron` channel, against croner in a program that stores nothing",
    await scheduler([CLI, "channel", "cron"], 0),
    await scheduler([BARE_CRON], 1),
  );
  await table.measure(
    { feature: "N jobs due at once, from their time to the last event", size: 50, rounds: 3 },
    (fire, jobs) => fire(jobs),
  );
});
