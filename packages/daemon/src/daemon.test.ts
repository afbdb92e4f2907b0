import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { ControlClient } from "@hooman/control";
import { expect, onTestFinished, test } from "vitest";
import { host } from "../test/host.ts";
import { connect } from "./api/client.ts";
import { createDaemon } from "./index.ts";

test("a host gets answers and typed events, with a first-party channel and no hooman command", async () => {
  const { daemon, say } = host({ mcpServers: { cron: { channel: "cron" } } });
  const ended = [];
  daemon.on("ended", ({ state }) => ended.push(state));
  await daemon.start();
  expect(await say("ana", "hello")).toContain("You said: hello");
  expect(ended).toEqual(["finished"]);
  await expect
    .poll(async () => (await daemon.api.call("status", {})).servers)
    .toMatchObject([{ name: "cron", state: "connected", channel: true }]);
});

test("the API answers the same in the process and over the socket, errors' codes included", async () => {
  const { daemon, config, say } = host();
  await expect(daemon.api.call("status", {})).rejects.toMatchObject({ code: "not_running" });
  await daemon.start();
  await say("ana", "hello");

  for (const api of [daemon.api, connect(config.paths.socket)]) {
    const { messages } = await api.call("messages.list", { states: ["finished"] });
    expect(messages).toMatchObject([{ user: "ana", preview: "hello" }]);
    await expect(api.call("messages.show", { id: "99" })).rejects.toMatchObject({ code: "not_found" });
    await expect(api.call("messages.list", { limit: -1 })).rejects.toMatchObject({ code: "invalid_input" });
    for await (const snapshot of await api.stream("dashboard.watch", {})) {
      expect(snapshot.usage.turns).toBe(1);
      break;
    }
  }
});

test("the socket reaches no method of the store by its name", async () => {
  const { daemon, config, say } = host();
  await daemon.start();
  const client = new ControlClient(config.paths.socket);
  for (const name of ["operate", "close", "addGrant", "constructor"])
    await expect(client.call(name, { name: "close", args: [] })).rejects.toThrow("does not know");
  expect(await say("ana", "still here")).toContain("You said: still here");
});

test("a stream in the process ends when the daemon closes", async () => {
  const { daemon } = host();
  await daemon.start();
  const seen = Array.fromAsync(await daemon.api.stream("dashboard.watch", {}));
  await daemon.close();
  expect((await seen).length).toBeGreaterThan(0);
});

test("an edit that is partly wrong changes nothing, and the next good one is taken", async () => {
  const { daemon, home, load, desk, requests, say } = host({ permissions: { operators: ["desk:boss"] } });
  await daemon.start();
  const file = join(home, "notes.txt");
  writeFileSync(file, "");
  const permissions = { deny: ["agent:think"] };

  await expect(
    daemon.reconfigure(load({ permissions, agents: { g: { preset: "gemini", cwd: file } } })),
  ).rejects.toThrow("is a file");
  expect((await daemon.api.call("status", {})).configError).toContain("is a file");
  const answer = say("boss", "approval");
  await expect.poll(() => requests.length).toBe(1);
  desk.answer(requests[0], "boss", { option: "allow_once" });
  expect(await answer).toContain("was allowed");

  await daemon.reconfigure(load({ permissions }));
  expect((await daemon.api.call("status", {})).configError).toBeUndefined();
  expect(await say("boss", "approval")).toContain("was denied");
});

test("a start that fails leaves the home free, and a second daemon is refused by its code", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => taken.close());
  await once(taken, "listening");
  const { daemon, load } = host({ daemon: { metrics: { port: taken.address().port } } });
  await expect(daemon.start()).rejects.toThrow("Cannot serve the metrics");

  const next = createDaemon({ config: load({}) });
  await next.start();
  await expect(createDaemon({ config: load({}) }).start()).rejects.toMatchObject({ code: "already_running" });
  await next.close();
});
