import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { Tracker } from "../../../packages/mcp-pool/test/events-server.ts";
import { FakeAgent, FakeChannel, Home, waitFor } from "./harness/index.ts";

const REPLY = "hooman/channel/reply";
const ticketOf = ({ text }) =>
  [...text.matchAll(/^Event data: (.*)/gm)].map(([, json]) => JSON.parse(json).eventId);

test.each(["poll", "push"])(
  "by %s, no event is lost or stored twice when any process is killed at any step",
  { timeout: 300_000 },
  async (mode) => {
    const home = new Home();
    const [chat, tracker] = [new FakeChannel(), new Tracker(home.path)];
    const answer = (turn) => ticketOf(turn).join(" ");
    const agent = new FakeAgent(answer);
    const tickets = { ...tracker.entry(mode), events: [{ name: "ticket.opened", session: "eventId" }] };
    await home.write("mcp.json", { mcpServers: { chat, tickets } });
    const routes = [{ match: { server: "tickets" }, replyTo: { server: "chat", session: "team" } }];
    await home.write("config.json", { agent, routes, daemon: { shutdownGrace: 0 } });
    await home.start();

    const store = new DatabaseSync(join(home.path, "state/hooman.db"), { timeout: 10_000 });
    onTestFinished(() => store.close());
    const cursor = () => store.prepare("SELECT value FROM records WHERE key LIKE 'events/%'").get()?.value;
    const answered = () =>
      [...new Map(chat.replies.map((reply) => [reply.reply_id, reply])).values()]
        .filter(({ kind }) => kind === "answer")
        .flatMap(({ text }) => text.split(" "));
    const opened = [];
    const open = (id: string) => {
      opened.push(id);
      tracker.open(id);
    };
    const caughtUp = () =>
      waitFor(() => answered().length >= opened.length && cursor() === `"${opened.length}"`);
    let starts = 1;
    const killServer = async () => {
      starts++;
      const pids = tracker.read("starts");
      process.kill(pids.at(-1), "SIGKILL");
      return () => waitFor(() => tracker.read("starts").length > pids.length);
    };
    const killDaemon = async () => {
      starts++;
      await home.stop("SIGKILL");
      return () => home.start();
    };
    const killPeer = (peer) => async () => {
      const connection = await waitFor(() => !peer.connection.closed && peer.connection);
      connection.kill();
      await waitFor(() => connection.closed);
      // The daemon starts it again by itself.
      return async () => {};
    };
    await waitFor(cursor);

    /** Each brings an event to one step, and gives the way to let it go on. */
    const steps = {
      async unstored(id: string) {
        store.exec("BEGIN IMMEDIATE");
        open(id);
        await waitFor(() => tracker.read("served").includes(id));
        return () => store.exec("ROLLBACK");
      },
      async "cursor-unsaved"(id: string) {
        store.exec(`CREATE TRIGGER stuck BEFORE INSERT ON records WHEN NEW.key LIKE 'events/%'
          BEGIN SELECT RAISE(ABORT, 'stuck'); END`);
        const before = cursor();
        open(id);
        await waitFor(() => answered().includes(id));
        expect(cursor()).toBe(before);
        return () => store.exec("DROP TRIGGER stuck");
      },
      async "in-turn"(id: string) {
        const released = Promise.withResolvers();
        agent.script = (turn) => released.promise.then(() => answer(turn));
        open(id);
        await waitFor(() => agent.turns.some((turn) => ticketOf(turn).includes(id)));
        return released.resolve;
      },
      async undelivered(id: string) {
        const released = Promise.withResolvers();
        chat.handlers[REPLY] = () => released.promise;
        open(id);
        await waitFor(() => answered().includes(id));
        return () => released.resolve({});
      },
    };

    const victims = { daemon: killDaemon, server: killServer, agent: killPeer(agent), chat: killPeer(chat) };
    for (const [victim, kill] of Object.entries(victims)) {
      const revive = await kill();
      open(`${victim}-away`);
      await revive();
      await caughtUp();
      for (const [step, reach] of Object.entries(steps)) {
        const release = await reach(`${victim}-${step}`);
        const revive = await kill();
        release();
        await revive();
        // A later event shows that the subscription is back, and that any repeat has come before it.
        open(`${victim}-after-${step}`);
        await caughtUp();
      }
    }

    expect(tracker.read("starts")).toHaveLength(starts);

    // Both die in the middle of a backlog of many pages.
    for (let index = 0; index < 100; index++) open(`backlog-${index}`);
    await waitFor(() => tracker.read("served").includes("backlog-20"));
    await killServer();
    await (await killDaemon())();
    await caughtUp();
    expect(answered().sort()).toEqual(opened.toSorted());
  },
);
