// `BENCHMARK=1 pnpm test:agents` prints how long a new conversation with Claude takes to reach its model.
import { expect, test } from "vitest";
import { setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

const ROUNDS = 9;
const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];

test("a new conversation with Claude, on the host and in a sandbox", async () => {
  const { chat, model, request } = await setStage(ONE_OF_EACH[0], { operators: ["chat:olga"] });
  const times = { olga: [], ana: [] };
  // The first round waits for the daemon's start and fills the caches.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [user, list] of Object.entries(times)) {
      const session = `${user}-${round}`;
      const sent = performance.now();
      const { task, answered } = request(user, undefined, "", session);
      await answered();
      if (round > 0) list.push(model.reachedAt.get(task) - sent);
      await chat.exchange("/new", { session, user });
    }
  }
  const [host, sandbox] = [median(times.olga), median(times.ana)];
  expect(host).toBeGreaterThan(0);
  console.log(
    `Host ${host.toFixed()} ms, sandbox ${sandbox.toFixed()} ms: ${(sandbox / host).toFixed(1)} times`,
  );
});
