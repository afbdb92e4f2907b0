import { afterEach, expect, test } from "vitest";
import { stopListening } from "../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../packages/agent/test/mock-model.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeWhatsApp } from "../../../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { startHome } from "./harness/index.ts";

afterEach(stopListening);

const moreChannels = async () => ({
  slack: { channel: "slack", env: (await new FakeSlack().start()).env },
  whatsapp: { channel: "whatsapp", env: (await new FakeWhatsApp().start()).env },
  cron: { channel: "cron" },
});

test.each([
  [8000, "Telegram", async () => ({})],
  [10_000, "four channels", moreChannels],
])("the built-in agent's first request is under %i bytes with %s", async (limit, _, others) => {
  const telegram = await FakeTelegram.start();
  const model = await mockModel([{ calls: [["tool_search", { query: "telegram__react" }]] }]);
  await startHome({
    servers: { telegram: { channel: "telegram", env: telegram.env }, ...(await others()) },
    agent: "builtin",
    config: {
      providers: [{ name: "mock", provider: "openai-compatible", options: { baseURL: model.url } }],
      llms: [{ name: "main", provider: "mock", options: { model: "any" } }],
      permissions: { operators: ["telegram:41"] },
    },
  });
  telegram.write("hello");
  await telegram.posted("Done.");
  expect(Buffer.byteLength(model.requests[0].text)).toBeLessThan(limit);
  const offers = ({ body }) => body.tools.some((tool) => tool.function.name === "telegram__react");
  expect(model.requests.map(offers)).toEqual([false, true]);
});
