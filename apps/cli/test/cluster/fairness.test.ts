import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { FakeAgent, FakeChannel, waitFor } from "../harness/index.ts";
import { Nodes } from "./nodes.ts";

const postgres = usePostgres();
const FLOOD = 60;
const SLOTS = 2;

test("a flood on one channel does not starve another, on any node", async () => {
  const [noisy, quiet] = [new FakeChannel(), new FakeChannel()];
  const begun = [];
  const stored = Promise.withResolvers();
  const agent = new FakeAgent(async (turn) => {
    begun.push({ content: turn.content, node: nodes.of(turn.connection).name });
    await stored.promise;
    return "done";
  });
  const config = { daemon: { sessions: { max: SLOTS } } };
  const nodes = await Nodes.on(await postgres.database(), { servers: { noisy, quiet }, agent, config });
  const [a] = await Promise.all([nodes.start("a"), nodes.start("b")]);
  // A channel that is on its way to the other node would not hear what the test sends.
  const shares = async () =>
    (await a.json("status")).nodes.map(({ channels }) => channels.filter((name) => name !== "local").length);
  await expect.poll(shares, { timeout: 30_000 }).toEqual([1, 1]);
  await waitFor(
    () => noisy.ready && quiet.ready && nodes.of(noisy.connection) !== nodes.of(quiet.connection),
  );

  for (let n = 0; n < FLOOD; n++) noisy.say("flood", { session: `s${n}` });
  await waitFor(() => noisy.acked.length === FLOOD && begun.length === 2 * SLOTS);
  quiet.say("urgent", { session: "one" });
  await waitFor(() => quiet.acked.length === 1);
  stored.resolve();

  await expect.poll(() => begun.length, { timeout: 60_000 }).toBe(FLOOD + 1);
  const { node } = begun.find(({ content }) => content === "urgent");
  const onItsNode = begun.filter((turn) => turn.node === node).map(({ content }) => content);
  // It is claimed first or second there, and a session may take longer to open than the next few do.
  expect(onItsNode.indexOf("urgent")).toBeLessThan(4 * SLOTS);
  expect(begun.findIndex(({ content }) => content === "urgent")).toBeLessThan(FLOOD / 2);
});
