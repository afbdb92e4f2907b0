import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { Tracker } from "../../../../packages/mcp-pool/test/events-server.ts";
import { FakeAgent, Home, waitFor } from "../harness/index.ts";
import { Nodes } from "./nodes.ts";

const postgres = usePostgres();

test("a server with events runs on one node, and the next goes on from its cursor", async () => {
  const tracker = new Tracker(new Home().path);
  const agent = new FakeAgent();
  const servers = { tickets: { ...tracker.entry(), events: [{ name: "ticket.opened" }] } };
  const nodes = await Nodes.on(await postgres.database(), { servers, agent });
  const isSubscribed = (home) =>
    waitFor(async () => (await home.json("status")).servers[0].health?.state === "ok");
  const seen = () => [...new Set(agent.turns.map(({ text }) => /"eventId":"(\w+)"/.exec(text)[1]))];
  const a = await nodes.start("a");
  await isSubscribed(a);
  await isSubscribed(await nodes.start("b"));
  tracker.open("first");
  await waitFor(() => seen().length === 1);
  expect(tracker.read("starts")).toHaveLength(1);

  await a.stop("SIGKILL");
  tracker.open("second");
  await waitFor(() => seen().length === 2);
  expect(seen()).toEqual(["first", "second"]);
  expect(tracker.read("starts")).toHaveLength(2);
});
