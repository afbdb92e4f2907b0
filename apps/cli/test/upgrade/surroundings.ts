import { hash } from "node:crypto";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { stopListening } from "../../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../../packages/agent/test/mock-model.ts";
import { FakeTelegram } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { protectedServer } from "../../../../packages/mcp-pool/test/protected-server.ts";
import { FakeAgent, FakeChannel, Home } from "../harness/index.ts";

/** An empty home, and all that a recorded one talks to. `places` has what differs from one run to the next. */
export async function surroundings(storeUrl) {
  const [home, chat, agent] = [new Home(), new FakeChannel(), new FakeAgent()];
  const [telegram, tracker] = [await FakeTelegram.start(), await protectedServer()];
  const model = await mockModel(() => ({ text: "Noted." }));
  onTestFinished(stopListening);
  const { args } = await chat.listen(join(home.path, "chat.sock"));
  await agent.listen(join(home.path, "agent.sock"));
  onTestFinished(() => [chat, agent].forEach((peer) => void peer.close()));
  const places = {
    ...(storeUrl && { STORE: storeUrl }),
    HOME: home.path,
    NODE: process.execPath,
    PLUG: args[0],
    MODEL: new URL(model.url).origin,
    TELEGRAM: new URL(Object.values(telegram.env).find((value) => value.startsWith("http"))).origin,
    TRACKER: new URL(tracker.url).origin,
    // The first release names a login's file after its server and address.
    LOGIN: hash("sha256", JSON.stringify(["tracker", tracker.url])).slice(0, 16),
  };
  return { home, chat, agent, telegram, tracker, model, places };
}

const HOUR = 3_600_000;

/** Usage is stored by the hour, so a recording may only be moved by whole hours. */
export const wholeHoursAgo = (hours) => (Math.floor(Date.now() / HOUR) - hours) * HOUR;

const TIMES = /\b1\d{12}\b|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|\+00(:00)?)/g;

/** Writes each place as `{{NAME}}`, and each time as its distance from `now`: `{{ms -20}}` or `{{iso -20}}`. */
export function toTemplate(text, places, now) {
  const placed = Object.entries(places).reduce(
    (all, [name, value]) => all.replaceAll(value, `{{${name}}}`),
    text,
  );
  return placed.replace(TIMES, (time) =>
    time.includes("-") ? `{{iso ${Date.parse(time.replace("T", " ")) - now}}}` : `{{ms ${time - now}}}`,
  );
}

export function fromTemplate(text, places, now) {
  return text
    .replace(/\{\{([A-Z]+)\}\}/g, (_, name) => places[name])
    .replace(/\{\{ms (-?\d+)\}\}/g, (_, offset) => now + Number(offset))
    .replace(/\{\{iso (-?\d+)\}\}/g, (_, offset) => new Date(now + Number(offset)).toISOString());
}
