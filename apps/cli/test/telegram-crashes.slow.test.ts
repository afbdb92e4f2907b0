import { expect, test } from "vitest";
import { FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeAgent, forever, startHome, waitFor } from "./harness/index.ts";
import { victimsOn } from "./harness/victims.ts";

const VICTIMS = victimsOn("telegram");

/** Each is a point on a message's way, and the condition under which the fake has reached it. */
const STEPS = {
  "being handed over": ["after", "getUpdates", (_params, updates) => updates.length > 0],
  "stored, but not yet confirmed": ["before", "getUpdates", ({ offset }) => offset !== undefined],
  "fetching its file": ["before", "download"],
  "in its turn": ["before", "turn"],
  "about to be answered": ["before", "sendMessage"],
  "half answered": ["before", "sendMessage", ({ text }) => text.startsWith("second")],
};

test.each(Object.keys(VICTIMS))(
  "killing the %s at any step loses no message",
  { timeout: 240_000 },
  async (victim) => {
    const telegram = await FakeTelegram.start();
    const agent = new FakeAgent(async ({ content }) => {
      await telegram.before.turn?.();
      return ["first", "second"].map((half) => `${half} half of ${content} ${".".repeat(3000)}`).join("\n\n");
    });
    const env = { ...telegram.env, TELEGRAM_ALLOW: "*" };
    const home = await startHome({ servers: { telegram: { channel: "telegram", env } }, agent });
    const answers = () => telegram.sent.flatMap(({ text }) => /^\w+ half of \w+/.exec(text) ?? []);
    const expected = [];

    for (const [index, [when, method, reached = () => true]] of Object.values(STEPS).entries()) {
      await waitFor(() => telegram.updates.length === 0 && telegram.called("getUpdates").length > 1);
      const killed = Promise.withResolvers();
      telegram[when][method] = async (...facts) => {
        if (!reached(...facts)) return;
        delete telegram[when][method];
        killed.resolve(VICTIMS[victim](home, agent));
        await killed.promise;
        // A call whose caller has died never takes effect.
        if (victim !== "agent" && method !== "turn") await forever();
      };
      const from = { id: 100 + index, is_bot: false, first_name: "Ann" };
      telegram.write(undefined, { from, caption: `step${index}`, document: telegram.file("x") });
      await killed.promise;
      expected.push(`first half of step${index}`, `second half of step${index}`);
      await expect.poll(answers, { timeout: 40_000, message: Object.keys(STEPS)[index] }).toEqual(expected);
      // The reply has to be noted as sent before the next kill, or it is rightly sent again.
      telegram.write("/status", { from });
      await waitFor(() => telegram.sent.filter(({ chat_id }) => chat_id === from.id).length > 2);
    }
    expect(agent.turns.filter(({ finished }) => finished).map(({ content }) => content)).toEqual(
      Object.keys(STEPS).map((_, index) => `step${index}`),
    );
  },
);
