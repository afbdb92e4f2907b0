// The names under .test resolve nowhere, so only the test's own proxy can reach them.
import { afterEach, expect, test } from "vitest";
import { listen, stopListening } from "../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../packages/agent/test/mock-model.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { ANN, FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { httpProxy, socksProxy } from "../../../packages/network/test/proxies.ts";
import { FakeAgent, FakeChannel, Home, startHome, waitFor } from "./harness/index.ts";

afterEach(stopListening);

const far = (value) => JSON.parse(JSON.stringify(value).replace(/127\.0\.0\.1|localhost/g, "far.test"));
const modelsAt = (baseURL) => ({
  providers: [{ name: "mock", provider: "anthropic", options: { baseURL, apiKey: "dummy-key-0123456789" } }],
  llms: [{ name: "main", provider: "mock", options: { model: "any" } }],
});

test("Telegram and the built-in agent go through a SOCKS proxy", async () => {
  const [proxy, telegram] = [await socksProxy(), await FakeTelegram.start()];
  const model = await mockModel([{ text: "Hello from afar." }]);
  await startHome({
    servers: { telegram: { channel: "telegram", env: far(telegram.env) } },
    agent: "builtin",
    config: { ...modelsAt(far(model.url)), permissions: { operators: [`telegram:${ANN.id}`] } },
    env: { ALL_PROXY: `socks5://${proxy.address}` },
  });
  telegram.write("Hello");
  await telegram.posted("Hello from afar.");
  expect(new Set(proxy.asked).size).toBe(2);
});

test("Slack's calls and its socket go through an HTTP proxy", async () => {
  const [proxy, slack] = [await httpProxy(), await new FakeSlack().start()];
  slack.url = far(slack.url);
  const agent = new FakeAgent();
  const env = { HTTP_PROXY: proxy.address };
  const home = await startHome({ servers: { slack: { channel: "slack", env: far(slack.env) } }, agent, env });
  await waitFor(() => home.log.some(({ msg }) => msg === "ok"));
  slack.say("Hello");
  await expect.poll(() => JSON.stringify(slack.posts)).toContain("re: Hello");
});

test("an agent's tools are not sent to the proxy", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  await startHome({ servers: { chat }, agent, env: { HTTPS_PROXY: (await httpProxy()).address } });
  await chat.exchange("Hello");
  expect(agent.connection.env.NO_PROXY).toContain("127.0.0.1");
});

test("doctor asks a model's provider through the proxy in .env, and names one that cannot be used", async () => {
  const [proxy, url, home] = [
    await httpProxy(),
    await listen((_, response) => response.end("{}")),
    new Home(),
  ];
  await home.write("config.json", modelsAt(far(url)));
  await home.write(".env", `HTTP_PROXY=http://${proxy.address}`);
  await home.run("doctor");
  expect(proxy.asked).not.toEqual([]);
  await home.write(".env", `HTTP_PROXY=ftp://${proxy.address}`);
  expect((await home.run("doctor")).output.replace(/\s+/g, " ")).toContain(
    "HTTP_PROXY is not the address of a proxy",
  );
});

test("a channel or a remote server whose proxy cannot be used says so", async () => {
  const [slack, telegram, home] = [await new FakeSlack().start(), await FakeTelegram.start(), new Home()];
  const servers = {
    slack: { channel: "slack", env: far(slack.env) },
    telegram: { channel: "telegram", env: far(telegram.env) },
    remote: { url: far(slack.url) },
  };
  await home.write("config.json", { agent: "echo", servers });
  home.env.HTTP_PROXY = "ftp://gateway.test";
  const { findings } = JSON.parse((await home.run("doctor", "--json")).output);
  const problems = findings.filter(({ level }) => level === "problem").map(({ text }) => text);
  expect(problems).toEqual(
    Array(3).fill(expect.stringContaining("HTTP_PROXY is not the address of a proxy")),
  );
});
