import { expect, test } from "vitest";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { ANN, BOB, FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeAgent, startHome, waitFor } from "./harness/index.ts";

/** Telegram's Ann is Slack's Ada. Bob is on both too, and linked with nobody. */
async function onBothPlatforms() {
  const [telegram, slack] = [await FakeTelegram.start(), await new FakeSlack().start()];
  const agent = new FakeAgent();
  const home = await startHome({
    agent,
    servers: {
      telegram: { channel: "telegram", env: { ...telegram.env, TELEGRAM_ALLOW: `${ANN.id},${BOB.id}` } },
      slack: { channel: "slack", env: { ...slack.env, SLACK_ALLOW: "UADA,UBOB" } },
      cron: { channel: "cron" },
    },
    config: {
      timezone: "Asia/Kolkata",
      people: { ana: [`telegram:${ANN.id}`, "slack:UADA"] },
      permissions: { allow: ["telegram__send_message", "slack__send_message"], operators: ["ana"] },
    },
  });
  await waitFor(() => home.log.filter(({ msg }) => msg === "ok").length >= 3);
  /** Sends a message, and gives what `work` makes of its turn. */
  function inTurn(send, work) {
    const { promise, resolve } = Promise.withResolvers();
    agent.script = async (turn) => {
      resolve(await work(turn));
      return "Noted";
    };
    send();
    return promise;
  }
  return { telegram, slack, home, agent, inTurn };
}

test("a note and a message from Telegram are found from Slack by the same person, and by nobody else", async () => {
  const { telegram, slack, inTurn } = await onBothPlatforms();
  await inTurn(
    () => telegram.write("The locker code is 4711"),
    (turn) => turn.call("memory_store", { key: "locker", content: "It is the blue one" }),
  );
  await telegram.posted("Noted");
  const all = async (turn) => [
    turn.text,
    (await turn.call("memory_recall", { query: "locker" })).text,
    (await turn.call("history_search", { query: "locker" })).text,
  ];
  expect(await inTurn(() => slack.say("Which was it?"), all)).toEqual(
    ["blue one", "blue one", "4711"].map((text) => expect.stringContaining(text)),
  );
  for (const send of [
    () => slack.say("Which was it?", { user: "UBOB", channel: "DBOB" }),
    () => slack.say("<@UBOT> Which was it?", { channel: "CGENERAL" }),
    () => telegram.write("Which was it?", { from: BOB }),
  ])
    expect(`${await inTurn(send, all)}`).not.toMatch(/blue one|4711/);
});

test("what a send tool posts in another chat is told to that chat's next turn, once", async () => {
  const { telegram, slack, inTurn } = await onBothPlatforms();
  await inTurn(
    () => slack.say("Tell them"),
    (turn) => turn.call("telegram__send_message", { chat_id: `${ANN.id}`, text: "Invoice 17 is due" }),
  );
  const toSlack = async (turn) => {
    await turn.call("slack__send_message", { to: "UADA", text: "Invoice 18 too" });
    return turn.text;
  };
  expect(await inTurn(() => telegram.write("Pay that one"), toSlack)).toContain("Invoice 17 is due");
  const prompt = (turn) => turn.text;
  expect(await inTurn(() => telegram.write("Thanks"), prompt)).not.toContain("Invoice");
  expect(await inTurn(() => slack.say("And that"), prompt)).toContain("Invoice 18 too");
});

test("a job from the terminal reports to a chat, and its run is found by --since and --until", async () => {
  const { telegram, home, agent } = await onBothPlatforms();
  agent.script = () => "Your briefing";
  const { id } = await home.json("jobs", "add", "1d", "Brief me", "--to", `telegram:${ANN.id}`);
  await home.json("jobs", "run", id);
  await telegram.posted("Your briefing");
  expect((await home.run("jobs")).output).toMatch(/local:owner +1d +\S+\+05:30 +Brief me/);

  async function counts(...range) {
    const { messages } = await home.json("events", "--state", "finished", ...range);
    return [messages.length, (await home.json("usage", ...range)).accounts.length];
  }
  expect(await counts("--since", "yesterday")).toEqual([1, 1]);
  expect(await counts("--until", "2h")).toEqual([0, 0]);
  expect(await home.run("grants", "audit", "--until", "soon")).toMatchObject({ code: 1 });
});
