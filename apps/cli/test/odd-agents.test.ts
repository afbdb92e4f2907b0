import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, rpcError, startHome, waitFor } from "./harness/index.ts";

const texts = (chat) => chat.replies.map(({ text }) => text);
const idlesAtOnce = { daemon: { sessions: { timeout: 1 } } };

/** Changes what the agent answers to a method. */
function amend(agent, method, change) {
  const original = agent.handlers[method];
  agent.handlers[method] = async (params, connection) =>
    change(await original(params, connection), params, connection);
}

test("an agent that lists its models in no known shape still answers", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  amend(agent, "session/new", ({ sessionId }) => ({ sessionId, models: ["quick"] }));
  await startHome({ servers: { chat }, agent });
  expect((await chat.exchange("hi")).text).toBe("re: hi");
});

test("a turn that fails under the code for a login, but in other words, is not run again", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(({ content }) =>
    content === "bad" ? Promise.reject(rpcError(-32000, "The model is confused")) : "fine",
  );
  await startHome({ servers: { chat }, agent });
  expect((await chat.exchange("bad")).text).toMatch(/^The agent failed: The model is confused/);
  expect([(await chat.exchange("good")).text, agent.turns.length]).toEqual(["fine", 2]);
});

test("a history that crashes the agent when it is resumed is given up, and the message is not", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  await startHome({ servers: { chat }, agent, config: idlesAtOnce });
  await chat.exchange("one");
  await waitFor(() => agent.received("session/close")[0]);
  agent.handlers["session/resume"] = (_params, connection) => connection.kill();
  chat.say("two");
  await waitFor(() => texts(chat).length > 1);
  await expect
    .poll(() => texts(chat).slice(1))
    .toEqual([expect.stringContaining("could not restore"), "re: two"]);
});

test("a chosen model that the agent has withdrawn holds nobody up", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  await startHome({ servers: { chat }, agent });
  await chat.exchange("one");
  await chat.exchange("/model deep");
  const availableModels = [{ modelId: "quick" }];
  amend(agent, "session/resume", () => ({ models: { currentModelId: "quick", availableModels } }));
  chat.say("two");
  await expect.poll(() => texts(chat).slice(2)).toEqual([expect.stringContaining("`deep`"), "re: two"]);
  expect((await chat.exchange("three")).text).toBe("re: three");
});

test("an agent that lists its settings only for a new session keeps them when it resumes", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  amend(agent, "session/resume", () => ({}));
  await startHome({ servers: { chat }, agent, flags: ["--mode", "bold"] });
  for (const content of ["one", "/model deep"]) await chat.exchange(content);
  expect((await chat.exchange("two")).text).toBe("re: two");
  expect((await chat.exchange("/model")).text).toMatch(/is `deep`.*`quick`, `deep`/);
  expect(agent.received("session/set_config_option").map(({ value }) => value)).toEqual([
    "bold",
    "deep",
    "bold",
  ]);
});

test("the chat hears once that the agent does not start, and nothing of its stderr or its paths", async () => {
  const chat = new FakeChannel();
  const script = "console.error('cannot read /srv/keys at', process.pid); process.exit(2)";
  const home = await startHome({
    servers: { chat },
    agent: { command: process.execPath, args: ["-e", script] },
  });
  chat.say("hi");
  await waitFor(() => home.log.filter(({ stream }) => stream === "stderr").length > 4);
  expect(texts(chat)).toEqual([
    expect.stringMatching(/code 2 as it started. Check that `…\/node` runs and speaks ACP. Your/),
  ]);
  expect((await home.json("status")).agents[0].detail).toContain("cannot read /srv/keys");
});

test("an agent's error reaches the chat without secrets, paths or a stack", async () => {
  const chat = new FakeChannel();
  const error = "Refused sk-abcdefghijklmnopqrstu in /home/ana/.agent/auth.json\n    at run (/opt/a.js:1:1)";
  const home = await startHome({
    servers: { chat },
    agent: new FakeAgent(() => Promise.reject(rpcError(-32603, error))),
  });
  expect((await chat.exchange("hi")).text).toMatch(
    /^The agent failed: Refused \[redacted\] in …\/auth.json\. The message is kept/,
  );
  expect((await home.json("events", "show", "1")).reason).toContain("/home/ana/.agent/auth.json");
});
