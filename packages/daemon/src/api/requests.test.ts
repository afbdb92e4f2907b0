import { expect, test } from "vitest";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";

const allow = { kind: "approval", behavior: "allow_once" };

async function asking(user, settings = {}) {
  const stage = await startedHost({
    agent: SHELL_AGENT,
    permissions: { operators: ["desk:olga", "desk:omar"] },
    ...settings,
  });
  const { api } = stage.daemon;
  const answer = stage.say(user, "run echo done", { group: "team" });
  await expect.poll(async () => (await api.call("requests.list", {})).total).toBe(1);
  const [request] = (await api.call("requests.list", {})).requests;
  const decide = (response) => api.call("requests.decide", { key: request.key, response });
  return { ...stage, api, answer, request, decide };
}

test("the console decides a chat's request once, and the audit trail names it", async () => {
  const { api, answer, request, decide, decisions } = await asking("ana");
  expect(request).toMatchObject({ mayAllow: true, inquiry: { preview: "echo done" } });
  await expect(decide({ kind: "text", text: "yes" })).rejects.toMatchObject({ code: "invalid_input" });
  await decide(allow);
  await expect(decide(allow)).rejects.toMatchObject({ code: "not_found" });
  await answer;
  expect(decisions).toMatchObject([{ allowed: true, by: "console", requester: "desk:ana" }]);
  expect((await api.call("audit.search", { text: "CONSOLE" })).decisions).toHaveLength(1);
  expect((await api.call("audit.search", { allowed: false })).decisions).toEqual([]);
});

const fourEyes = {
  routes: [{ match: { server: "desk" }, permissions: { selfApproval: false } }],
};

test("where the requester may not approve, the console can only deny an operator's request", async () => {
  const { answer, request, decide, decisions } = await asking("olga", fourEyes);
  expect(request.mayAllow).toBe(false);
  await expect(decide(allow)).rejects.toThrow("another must allow it");
  await decide({ kind: "approval", behavior: "deny" });
  await answer;
  expect(decisions).toMatchObject([{ allowed: false, by: "console" }]);
});

test("where the requester may not approve, the console can allow a member's request", async () => {
  const { answer, decide, decisions } = await asking("ana", fourEyes);
  await decide(allow);
  await answer;
  expect(decisions).toMatchObject([{ allowed: true, by: "console" }]);
});

test("a file that is sent in the chat can be read back, and no other", async () => {
  const { daemon, config } = await startedHost();
  const { api } = daemon;
  const send = (name) =>
    api.call("chat.send", { id: "1", session: "web", text: "hi", files: [{ name, data: btoa("a,b") }] });
  await expect(send("../escape")).rejects.toMatchObject({ code: "invalid_input" });
  expect(await send("sales.csv")).toEqual({ accepted: true });
  const conversation = await api.call("chat.conversation", { session: "web" });
  const [{ id: message, files }] = await api.call("conversations.transcript", { conversation });
  expect(files).toMatchObject([{ name: "sales.csv" }]);
  expect(await api.call("files.read", { message, path: files[0].path })).toEqual({ data: btoa("a,b") });
  await expect(api.call("files.read", { message, path: config.paths.config })).rejects.toMatchObject({
    code: "not_found",
  });
});
