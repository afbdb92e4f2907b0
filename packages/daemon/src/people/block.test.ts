import { expect, test } from "vitest";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";
import { createDaemon, InProcessChannel } from "../index.ts";

const team = { people: { ana: ["desk:a1", "desk:a2"] }, permissions: { operators: ["ana", "desk:olga"] } };
const from = (user, content, session = user) => ({
  id: crypto.randomUUID(),
  content,
  meta: { user, session },
});

test("a block holds for every id of an operator, across a restart, until it is lifted", async () => {
  const { daemon, config, say } = await startedHost(team);
  await say("a1", "hello");
  expect(await daemon.api.call("people.block", { id: "desk:a1" })).toMatchObject({
    name: "ana",
    unreached: [],
  });
  await daemon.close();

  const desk = new InProcessChannel("desk", { onReply() {} });
  const next = createDaemon({ config, channels: [desk] });
  await next.start();
  try {
    await desk.send(from("a2", "still here"));
    await desk.send(from("a1", "/status"));
    const ana = async () => (await next.api.call("people.known", {})).find(({ name }) => name === "ana");
    expect(await ana()).toMatchObject({ blocked: true, operator: true, messages: 1 });
    await next.api.call("people.unblock", { id: "ana" });
    await desk.send(from("a2", "back"));
    expect(await ana()).toMatchObject({ blocked: false, messages: 2 });
  } finally {
    await next.close(AbortSignal.abort());
  }
});

test("a block ends a person's running and waiting messages and their grants, and ignores their taps", async () => {
  const { daemon, desk, requests, decisions, say } = await startedHost({ ...team, agent: SHELL_AGENT });
  await say("a1", "run true", { tap: "allow_always" });
  await desk.send(from("a1", "run echo 1"));
  await desk.send(from("a1", "run echo 2"));
  await expect.poll(() => requests.length).toBe(2);
  await desk.send(from("olga", "run echo 3", "team"));
  await expect.poll(() => requests.length).toBe(3);

  expect(await daemon.api.call("people.block", { id: "ana" })).toMatchObject({ messages: 2, grants: 1 });
  desk.answer(requests[2], "a2", { option: "allow_once" });
  desk.answer(requests[2], "olga", { option: "deny" });
  await expect
    .poll(() => decisions.find(({ action }) => action.includes("echo 3")))
    .toMatchObject({ allowed: false });
  expect(await daemon.api.call("grants.list", {})).toEqual([]);
});

test("nobody unknown is blocked, and neither is the terminal", async () => {
  const { daemon } = await startedHost(team);
  await expect(daemon.api.call("people.block", { id: "anna" })).rejects.toThrow("There is no person anna.");
  await expect(daemon.api.call("people.block", { id: "local:owner" })).rejects.toThrow("terminal");
});
