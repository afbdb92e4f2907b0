import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ControlClient, ControlServer } from "@hooman/control";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { repeat, times } from "../measure.ts";
import type { Pair } from "./pair.ts";

const itemOf = (n: number) => ({ n, text: "Nothing has changed." });

async function controlClient({ path }: Home): Promise<ControlClient> {
  const socket = join(path, "state", "control.sock");
  const server = new ControlServer({
    methods: { item: itemOf },
    streams: { items: (count, send) => void times(count, (n) => send(itemOf(n))) },
  });
  await server.listen(socket);
  onTestFinished(() => server.close());
  return new ControlClient(socket);
}

/** A request gets a connection of its own, as with ours, and is answered with so many lines of JSON. */
async function bareClient({ path }: Home): Promise<(count: number) => AsyncGenerator<unknown>> {
  const address = join(path, "bare.sock");
  const server = createServer((socket) =>
    socket.once("data", (count) => {
      times(Number(count), (n) => socket.write(`${JSON.stringify(itemOf(n))}\n`));
      socket.end();
    }),
  );
  await once(server.listen(address), "listening");
  onTestFinished(() => void server.close());
  return async function* (count) {
    const socket = connect(address);
    socket.write(`${count}\n`);
    for await (const line of createInterface(socket)) yield JSON.parse(line);
  };
}

async function read(items: AsyncIterable<unknown>, count: number): Promise<void> {
  let next = 0;
  for await (const { n } of items) {
    assert.equal(n, next);
    if (++next === count) break;
  }
  assert.equal(next, count);
}

export async function controlCalls(home: Home): Promise<Pair> {
  const [client, ask] = [await controlClient(home), await bareClient(home)];
  return {
    feature: "`control`: N calls, against a bare Unix socket with a connection for each",
    size: 100,
    ours: (size) => repeat(size, async (n) => assert.equal((await client.call("item", n)).n, n)),
    baseline: (size) => repeat(size, () => read(ask(1), 1)),
  };
}

export async function controlStream(home: Home): Promise<Pair> {
  const [client, ask] = [await controlClient(home), await bareClient(home)];
  return {
    feature: "`control`: a stream of N items, against lines of JSON on a bare Unix socket",
    size: 3000,
    ours: async (size) => read(await client.stream("items", size), size),
    baseline: (size) => read(ask(size), size),
  };
}
