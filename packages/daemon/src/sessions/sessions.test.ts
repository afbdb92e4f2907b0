import { expect, test } from "vitest";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";

const permissions = { operators: ["desk:root"], allow: ["agent:execute"] };

test("/retry runs the sender's own last message again, and once for each /retry", async () => {
  const { say, desk, replies } = await startedHost({ agent: SHELL_AGENT, permissions });
  const group = { group: "team" };
  await say("root", "run echo x >> runs; wc -l < runs", group);
  await say("root", "/status", group);
  expect(await say("ana", "/retry", group)).toContain("no message");
  for (const _ of [1, 2])
    await desk.send({ id: "again", content: "/retry", meta: { user: "root", session: "team" } });
  expect(await say("root", "run cat runs", group)).toBe("x\nx");
  expect(replies.map(({ text }) => text)).toContain("2");
});

test("a terminal that joins a chat continues its session under its route, and is answered there alone", async () => {
  const agents = { shell: SHELL_AGENT };
  const routes = [{ match: { server: "desk", user: "root" }, agent: "shell" }];
  const { say, daemon, replies } = await startedHost({ agents, routes, permissions });
  await say("root", "run echo from the phone > note", { group: "dm", private: true });
  const { conversation, session: before } = await daemon.api.call("conversations.show", {
    conversation: "desk:dm",
  });
  const session = `join:${conversation}`;
  const heard = await daemon.api.stream("local.listen", { session });
  await daemon.api.call("local.send", { id: "1", session, text: "run cat note" });
  for await (const item of heard) {
    if (item.type !== "reply") continue;
    expect(item.text).toBe("from the phone");
    break;
  }
  expect(replies).toHaveLength(1);
  expect(await daemon.api.call("conversations.show", { conversation })).toMatchObject({ session: before });
});

test("a session is lent only to a program that Hooman knows", async () => {
  const { say, daemon } = await startedHost();
  await say("root", "hello");
  const lending = daemon.api.call("conversations.lend", { conversation: "desk:root", loan: "1" });
  await expect(lending).rejects.toThrow("no program of its own");
});

test("a terminal that joins a private chat gets its session, though a route names its person", async () => {
  const routes = [{ match: { user: "root" }, agent: "shell" }];
  const { say, daemon } = await startedHost({ agents: { shell: SHELL_AGENT }, routes, permissions });
  await say("root", "run true");
  const show = () => daemon.api.call("conversations.show", { conversation: "desk:root" });
  const { conversation, session } = await show();
  await daemon.api.call("local.send", { id: "1", session: `join:${conversation}`, text: "run true" });
  await expect.poll(async () => (await daemon.api.call("messages.show", { id: "2" })).state).toBe("finished");
  expect(await show()).toMatchObject({ session });
});
