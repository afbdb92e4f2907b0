import { expect, test } from "vitest";
import { FakeDiscord } from "../../../packages/channels/discord/test/fake-discord.ts";
import { ANN, BOT, GENERAL } from "../../../packages/channels/discord/test/world.ts";
import { httpProxy } from "../../../packages/network/test/proxies.ts";
import { FakeAgent, Home, startHome, waitFor } from "./harness/index.ts";

const OPUS = Buffer.from(`OggS${"\0".repeat(24)}OpusHead${"\0".repeat(40)}`);

test("init gives the invitation link, and doctor names an intent that has been turned off since", async () => {
  const [home, discord] = [new Home(), await new FakeDiscord().start()];
  Object.assign(home.env, discord.env);
  const { output } = await home.run(
    "init",
    "--agent",
    "echo",
    "--channel",
    "discord",
    "--owner",
    `discord:${ANN.id}`,
  );
  expect(output).toContain(`https://discord.com/oauth2/authorize?client_id=${BOT.id}&`);
  discord.gateway.mayReadContent = false;
  expect((await home.run("doctor", "--json")).output).toContain("Turn on Message Content Intent");
});

test("behind a proxy, a voice message in a thread is transcribed and answered there", async () => {
  const [proxy, discord, agent] = [await httpProxy(), await new FakeDiscord().start(), new FakeAgent()];
  // The name resolves nowhere, so only the proxy can reach it.
  discord.url = discord.url.replace("127.0.0.1", "far.test");
  await startHome({
    servers: { discord: { channel: "discord", env: discord.env } },
    agent,
    config: { transcription: { command: "sh", args: ["-c", "echo buy milk", "{file}"] } },
    env: { HTTP_PROXY: proxy.address },
  });
  await waitFor(() => discord.gateway.sessions.length > 0);
  const channel = discord.thread(GENERAL);
  discord.mention("Hello", { channel });
  discord.write("", { channel, flags: 1 << 13, attachments: [discord.file("voice-message.ogg", OPUS)] });
  expect((await discord.posted("buy milk")).channel_id).toBe(channel);
});
