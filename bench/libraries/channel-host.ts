import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ChannelHost, HOST_CAPABILITIES } from "@hooman/channel-host";
import { METHOD, type Outbox, type PendingReply } from "@hooman/channel-protocol";
import { McpPool } from "@hooman/mcp-pool";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { FakeChannel, type Home, waitFor } from "../../apps/cli/test/harness/index.ts";
import { times } from "../measure.ts";
import type { Pair } from "./pair.ts";

const ANSWER = { kind: "answer", text: "Nothing has changed." } as const;

/** Keeps each chat's replies in memory, so that no store is timed. */
class MemoryOutbox implements Outbox {
  readonly #chats = new Map<unknown, PendingReply[]>();
  #listener = (_server: string): void => {};

  add(reply: PendingReply): void {
    const { server, session } = reply.origin;
    if (!this.#chats.get(session)?.push(reply)) this.#chats.set(session, [reply]);
    this.#listener(server);
  }

  async nextReplies(): Promise<PendingReply[]> {
    return [...this.#chats.values()].flatMap((replies) => replies.slice(0, 1));
  }

  async settleReply(id: string): Promise<void> {
    for (const replies of this.#chats.values()) if (replies[0]?.id === id) replies.shift();
  }

  watchReplies(listener: (server: string) => void): () => void {
    this.#listener = listener;
    return () => {};
  }
}

/** The command that runs `channel`, which the home fills in as it writes. */
async function entryOf(channel: FakeChannel, home: Home): Promise<{ command: string; args: string[] }> {
  await home.write("mcp.json", { mcpServers: { chat: channel } });
  return JSON.parse(readFileSync(join(home.path, "mcp.json"), "utf8")).mcpServers.chat;
}

async function hostOurs(channel: FakeChannel, home: Home): Promise<void> {
  const { path, env } = home;
  const pool = new McpPool({
    servers: { chat: await entryOf(channel, home) },
    clientCapabilities: { experimental: HOST_CAPABILITIES },
    env,
    stateDirectory: path,
  });
  const outbox = new MemoryOutbox();
  const host = new ChannelHost({
    sources: [pool],
    inbox: {
      async receive({ id = "", origin }) {
        outbox.add({ ...ANSWER, id, origin, storedAt: Date.now(), dueAt: 0, failures: 0 });
        return { accepted: true };
      },
    },
    outbox,
    attachmentDirectory: () => path,
  });
  pool.start();
  onTestFinished(() => pool.close().then(() => host.close()));
}

/** Like ours, it sends a chat's next reply only once the last was taken. */
async function hostBySdk(channel: FakeChannel, home: Home): Promise<void> {
  const client = new Client({ name: "bench", version: "1" });
  // The SDK adds a listener for each write to a full pipe, and Node's warnings would land in the table.
  setMaxListeners(0);
  const lastReplies = new Map<string, Promise<unknown>>();
  client.fallbackNotificationHandler = async ({ params: { id, meta } }) => {
    const params = { ...ANSWER, reply_id: id, meta };
    const reply = () => client.request({ method: METHOD.reply, params }, z.object({}));
    void client.notification({ method: METHOD.ack, params: { ids: [id] } });
    lastReplies.set(meta.session, Promise.resolve(lastReplies.get(meta.session)).then(reply));
  };
  await client.connect(new StdioClientTransport(await entryOf(channel, home)));
  onTestFinished(() => client.close());
}

async function exchange(channel: FakeChannel, size: number): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  channel.heard.length = 0;
  const ids = new Set(times(size, (n) => channel.say("What changed today?", { session: `team-${n % 10}` })));
  channel.handlers[METHOD.reply] = ({ reply_id }) => {
    if (ids.delete(reply_id) && ids.size === 0) resolve();
    return {};
  };
  await promise;
  assert.equal(channel.acked.length, size);
}

export async function channelHost(home: Home): Promise<Pair> {
  const [ours, baseline] = [new FakeChannel(), new FakeChannel()];
  await hostOurs(ours, home);
  await hostBySdk(baseline, home);
  await waitFor(() => ours.ready && baseline.ready);
  return {
    feature:
      "`channel-host` on `mcp-pool`: N events in ten chats acknowledged and answered, against the MCP SDK's client",
    size: 300,
    ours: (size) => exchange(ours, size),
    baseline: (size) => exchange(baseline, size),
  };
}
