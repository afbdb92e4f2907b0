import { mockModel } from "../../../../packages/agent/test/mock-model.ts";
import { FakeSlack } from "../../../../packages/channels/slack/test/fake-slack.ts";
import { FakeTelegram } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeWhatsApp } from "../../../../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { waitFor } from "./fake-server.ts";
import { CLI, Home } from "./home.ts";

/** Their ids are as long as real ones, since a request is measured in bytes. */
export const ANN = { id: 5123456789, is_bot: false, first_name: "Ann", last_name: "Lee", username: "annlee" };
export const BOB = { id: 6123456789, is_bot: false, first_name: "Bob", last_name: "Ray", username: "bobray" };
export const GROUP = { id: -1001234567890, type: "supergroup", title: "Kitchen plans" };

/** Slack, WhatsApp, cron and a webhook. */
export async function fourMoreChannels() {
  const hook = {
    WEBHOOK_CI_SECRET: "0123456789abcdef",
    WEBHOOK_CI_PROMPT: "Look into it.",
    WEBHOOK_PORT: "0",
  };
  return {
    slack: { channel: "slack", env: (await new FakeSlack().start()).env },
    whatsapp: { channel: "whatsapp", env: (await new FakeWhatsApp().start()).env },
    cron: { channel: "cron" },
    webhook: { channel: "webhook", env: hook },
  };
}

/** The built-in agent on Telegram and a mock model, which answers "Done." once its `script` has run out. */
export async function startAssistant({
  servers = {},
  script = [],
  provider = "openai-compatible",
  cli = CLI,
} = {}) {
  const [telegram, model, home] = [await FakeTelegram.start(), await mockModel(script), new Home()];
  const env = { ...telegram.env, TELEGRAM_ALLOW: `${ANN.id},${BOB.id}` };
  const config = {
    agent: "builtin",
    providers: [{ name: "mock", provider, options: { baseURL: model.url, apiKey: "dummy-key" } }],
    llms: [{ name: "main", provider: "mock", options: { model: "any" } }],
    permissions: { operators: [`telegram:${ANN.id}`, `telegram:${BOB.id}`] },
    daemon: { shutdownGrace: 0 },
  };
  home.cli = cli;
  await home.write("mcp.json", { mcpServers: { telegram: { channel: "telegram", env }, ...servers } });
  await home.write("config.json", config);
  await home.start();

  let message_id = 20_000;
  /** Says "hello", waits for the answer, and gives the size of the last request in bytes. */
  async function exchange({ from = ANN, chat = undefined } = {}) {
    const answers = () => telegram.sent.filter(({ text }) => text?.includes("Done.")).length;
    const before = answers();
    telegram.write(chat ? "@test_bot hello" : "hello", { from, chat, message_id: ++message_id });
    await waitFor(() => answers() > before);
    return Buffer.byteLength(model.requests.at(-1).text);
  }
  return { home, config, model, exchange };
}
