import { FakeHost } from "@hooman/channel-protocol/testing";
import { onTestFinished } from "vitest";
import { serve } from "../src/index.ts";
import { FakeDiscord } from "./fake-discord.ts";

/** The channel between a fake host and a fake Discord, which a test may have prepared, once its status is `until`. */
export async function start({ discord = undefined, env = {}, until = "ok", ...options } = {}) {
  discord ??= await new FakeDiscord().start();
  const host = await FakeHost.start(serve, { ...options, env: { ...discord.env, ...env } });
  onTestFinished(() => host.close());
  const status = await host.status(until);
  return { discord, host, status };
}
