import { afterEach, expect, test } from "vitest";
import { stopListening } from "../../../packages/agent/test/listen.ts";
import { FakeDiscord } from "../../../packages/channels/discord/test/fake-discord.ts";
import { FakeGitHub } from "../../../packages/channels/github/test/fake-github.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { ANN, BOB, fourMoreChannels, GROUP, startAssistant } from "./harness/assistant.ts";
import { waitFor } from "./harness/index.ts";
import { expectGrowingPrefix } from "./harness/prefix.ts";

afterEach(stopListening);

/** The smaller of two, since midnight may come between any two messages, and brings a whole header. */
async function growth(exchange: (index: number) => Promise<number>) {
  const [first, second, third] = [await exchange(0), await exchange(1), await exchange(2)];
  return Math.min(second - first, third - second);
}

const sixMoreChannels = async () => ({
  ...(await fourMoreChannels()),
  discord: { channel: "discord", env: (await new FakeDiscord().start()).env },
  github: { channel: "github", env: (await new FakeGitHub().start()).env },
});

test.each([
  [8000, "Telegram", async () => ({})],
  [10_000, "seven channels", sixMoreChannels],
])("the built-in agent's first request is under %i bytes with %s", async (limit, _, others) => {
  const script = [{ calls: [["tool_search", { query: "telegram__react" }]] }];
  const { model, exchange } = await startAssistant({ servers: await others(), script });
  await exchange();
  expect(Buffer.byteLength(model.requests[0].text)).toBeLessThan(limit);
  const offers = ({ body }) => body.tools.some((tool) => tool.function.name === "telegram__react");
  expect(model.requests.map(offers)).toEqual([false, true]);
});

test("a short exchange adds little to later requests, in private, in a group and on Slack", async () => {
  const slack = await new FakeSlack().start();
  const { model, exchange } = await startAssistant({
    servers: { slack: { channel: "slack", env: slack.env } },
  });
  async function onSlack(index) {
    await waitFor(() => slack.connected);
    slack.say("hello");
    await waitFor(() => slack.posts.length > index);
    return Buffer.byteLength(model.requests.at(-1).text);
  }
  const inPrivate = await growth(() => exchange());
  const inGroup = await growth((index) => exchange({ from: [ANN, BOB][index % 2], chat: GROUP }));
  expect(inPrivate).toBeLessThanOrEqual(170);
  expect(inGroup).toBeLessThanOrEqual(200);
  expect(await growth(onSlack)).toBeLessThanOrEqual(170);
});

test("the built-in agent's requests keep their prefix across a reload, a resume and midnight", async () => {
  const { home, config, model, exchange } = await startAssistant({
    servers: { cron: { channel: "cron" } },
    provider: "anthropic",
    script: [{ calls: [["memory_store", { key: "drink", content: "Tea" }]] }],
  });
  await exchange();
  await home.write("config.json", { ...config, timezone: "Asia/Tokyo" });
  await waitFor(() => home.daemon.output.includes("The new configuration is in force."));
  await exchange();
  // These zones are 26 hours apart, so the agent's own date differs between them.
  for (const zone of ["Etc/GMT+12", "Etc/GMT-14"]) {
    await home.stop();
    home.env.TZ = zone;
    await home.start();
    await exchange();
  }
  const requests = model.requests.map(({ text }) => text);
  expect(requests).toHaveLength(5);
  expect(requests.at(-1)).toContain("The date is now");
  expectGrowingPrefix(requests);
});
