import { afterAll, test } from "vitest";
import { CLI } from "../apps/cli/test/harness/index.ts";
import { listen, stopListening } from "../packages/agent/test/listen.ts";
import { INSTANT } from "./acp-client.ts";
import { pidOf, startChannel } from "./channel-process.ts";
import { repeat, residentMegabytes, Table } from "./measure.ts";
import { PLATFORMS, TEXT } from "./platforms.ts";

afterAll(stopListening);

test("footprint", async () => {
  const title = "The channel servers, against a program that answers without doing anything";
  const table = new Table<(name: string) => string[]>(
    title,
    (name) => [CLI, "channel", name],
    () => [INSTANT],
  );
  for (const [name, prepare] of Object.entries(PLATFORMS)) {
    await table.time({ feature: `\`${name}\`: answering \`initialize\`` }, async (argsOf) =>
      startChannel(argsOf(name), (await prepare()).env),
    );
    await table.measure(
      { feature: `\`${name}\`: memory once it listens`, unit: "MB", rounds: 1 },
      async (argsOf) => {
        const host = await startChannel(argsOf(name), (await prepare()).env);
        await host.status("ok");
        return residentMegabytes(pidOf(host));
      },
    );
  }
});

test("traffic", async () => {
  const url = await listen((request, response) => request.resume().on("end", () => response.end("{}")));
  const post = async () => (await fetch(url, { method: "POST", body: TEXT })).text();
  const table = new Table<(work: () => Promise<unknown>, requests: number) => Promise<unknown>>(
    "The channel servers on fake platforms, against an HTTP post on loopback for each request",
    (work) => work(),
    (_work, requests) => repeat(requests, post),
  );
  for (const [channel, prepare] of Object.entries(PLATFORMS)) {
    const { env, features } = await prepare();
    const host = await startChannel([CLI, "channel", channel], env);
    await host.status("ok");
    for (const { name, requests = 1, work } of features) {
      const feature = `\`${channel}\`: N ${name}${requests > 1 ? `, of ${requests} requests each` : ""}`;
      await table.time({ feature, size: 30, rounds: 3 }, (run, size) =>
        repeat(size, () => run(() => work(host), requests)),
      );
    }
  }
});
