import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { repository } from "../../../../packages/daemon/test/repository.ts";
import { waitFor } from "../harness/index.ts";
import { apiOf, company } from "./company.ts";

const postgres = usePostgres();

async function latestOf(api, interest) {
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  const snapshots = await api.stream("dashboard.watch", interest, ending.signal);
  return async () => (await snapshots.next()).value;
}

test("any node shows, decides, follows and stops the turns of all", async () => {
  const { nodes, chat, hold } = await company(await postgres.database(), ["a", "b", "c"]);
  const [ana, bo] = [await hold("deploy", "ana"), await hold("report", "bo")];
  const api = apiOf(Object.values(nodes.homes).find((home) => home !== ana.home && home !== bo.home));
  const asked = [];
  for (const [index, turn] of [bo, ana].entries()) {
    asked.push(turn.permit(`make ${turn.content}`));
    await waitFor(() => chat.approvals[index]);
  }
  const { total, requests } = await api.call("requests.list", {});
  expect([total, requests.map(({ conversation }) => conversation.split(":").at(-1))]).toEqual([
    2,
    ["bo", "ana"],
  ]);
  expect(await apiOf(ana.home).call("requests.list", { limit: 1 })).toEqual({
    total,
    requests: [requests[0]],
  });
  expect(JSON.stringify(await api.call("requests.show", { key: requests[1].key }))).toContain("make deploy");
  const decide = ({ key }, behavior) =>
    api.call("requests.decide", { key, response: { kind: "approval", behavior } });
  await Promise.all([decide(requests[0], "deny"), decide(requests[1], "allow_once")]);
  expect(await Promise.all(asked)).toEqual([false, true]);
  await expect(decide(requests[0], "allow_once")).rejects.toMatchObject({ code: "not_found" });

  const { conversation } = requests[1];
  const next = await latestOf(api, { follow: conversation });
  ana.say("half way");
  await expect.poll(async () => (await next()).followed.exchanges.at(-1)?.answer).toBe("half way");
  const { lanes, status } = await next();
  expect([lanes.inProgress.cards.length, status.slots]).toEqual([2, { used: 2, max: 3 }]);
  const { message } = lanes.inProgress.cards.find((card) => card.conversation === conversation);
  expect(await api.call("dashboard.stop", { conversation, message })).toBe(true);
  await waitFor(() => ana.cancelled);
  expect([await api.call("dashboard.stop", { conversation, message }), bo.cancelled]).toEqual([false, false]);

  bo.home.daemon.kill("SIGSTOP");
  await expect
    .poll(async () => (await next()).status.silentNodes)
    .toEqual([bo.home.name])
    .finally(() => bo.home.daemon.kill("SIGCONT"));
});

test("files go both ways through any node", async () => {
  const { nodes, agent, scripts } = await company(await postgres.database(), ["a", "b"]);
  scripts.set("look", async (turn) => {
    writeFileSync(join(turn.session.cwd, "out.txt"), "from the agent");
    await turn.call("send_file", { path: "out.txt" });
    return "here";
  });
  const apis = Object.values(nodes.homes).map(apiOf);
  for (const [index, api] of apis.entries()) {
    const session = `console-${index}`;
    const files = [{ name: "in.txt", data: btoa("from the person") }];
    await api.call("chat.send", { id: session, session, text: "look", files });
    await waitFor(() => agent.turns[index]?.finished);
    const conversation = await api.call("chat.conversation", { session });
    for (const reader of apis) {
      const entry = async () => (await reader.call("conversations.transcript", { conversation }))[0];
      await expect.poll(async () => (await entry()).state).toBe("finished");
      const { id, files, replies } = await entry();
      const read = async ({ path }) => atob((await reader.call("files.read", { message: id, path })).data);
      expect(await Promise.all([...files, ...replies.flatMap(({ files }) => files)].map(read))).toEqual([
        "from the person",
        "from the agent",
      ]);
      await expect(read({ path: "config.json" })).rejects.toMatchObject({ code: "not_found" });
    }
  }
});

test("a checkout's diff is read where the conversation last worked", async () => {
  const config = { projects: { app: repository().app }, routes: [{ project: "app" }] };
  const { nodes, chat, hold } = await company(await postgres.database(), ["a", "b"], { config });
  async function write(text) {
    const turn = await hold(text, "ana");
    writeFileSync(join(turn.session.cwd, "new.txt"), text);
    turn.end(`wrote ${text}`);
    await waitFor(() => chat.replies.some((reply) => reply.text.includes(`wrote ${text}`)));
    return turn.home;
  }
  const former = await write("early");
  await former.stop();
  await nodes.holder(chat, former);
  await write("late");
  await nodes.start(former.name);
  for (const api of Object.values(nodes.homes).map(apiOf))
    expect((await api.call("conversations.diff", { conversation: "chat:ana" })).patch).toContain("+late");
});

test("a search on any node finds what was said on another, and only for whom it was said", async () => {
  const { chat, hold } = await company(await postgres.database(), ["a", "b"]);
  const said = [await hold("my zebrafish is ill", "ana"), await hold("my zebrafish is well", "bo")];
  for (const turn of said) turn.end("noted");
  await waitFor(() => chat.replies.length === 2);
  for (const { home } of said)
    expect((await apiOf(home).call("history.search", { query: "zebrafish" })).results).toHaveLength(2);
  await said[0].home.stop();
  await waitFor(() => chat.ready);
  const turn = await hold("what did I say?", "ana");
  const { text } = await turn.call("history_search", { query: "zebrafish" });
  expect([turn.home, text.includes("is ill"), text.includes("is well")]).toEqual([said[1].home, true, false]);
});
