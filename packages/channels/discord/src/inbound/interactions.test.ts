import { expect, test } from "vitest";
import { FakeDiscord } from "../../test/fake-discord.ts";
import { start } from "../../test/start.ts";
import { ANN, BOB, EVE, GENERAL, TOKEN } from "../../test/world.ts";
import { Rest } from "../api/rest.ts";
import { receiveInteraction } from "./interactions.ts";

const EPHEMERAL = 64;
const env = { DISCORD_ALLOW: `${ANN.id},${BOB.id}` };

async function responseTo({ responses }, count = 1) {
  await expect.poll(() => responses.length).toBe(count);
  return responses.at(-1);
}

test("only the approver's press counts, and the buttons then give way to the outcome", async () => {
  const { discord, host } = await start({ env });
  const request = host.askPermission({ meta: { session: GENERAL }, approvers: [ANN.id] });
  const prompt = structuredClone(await discord.posted("Approval needed"));
  for (const person of [BOB, EVE]) {
    const { data } = await responseTo(discord.press(prompt, "Allow", person));
    expect([data.content, data.flags & EPHEMERAL]).toEqual(["This is not yours to answer.", EPHEMERAL]);
  }
  expect(await responseTo(discord.press(prompt, "Allow"))).toEqual({ type: 6 });
  expect(host.answers).toEqual([{ request_id: request, behavior: "allow_once", user: ANN.id }]);
  host.resolve(request, "allowed");
  expect((await discord.posted("Allowed by Ann")).components).toEqual([]);
  expect((await responseTo(discord.press(prompt, "Deny"))).data.content).toBe("This is no longer open.");
});

test("a question with many long options fits Discord's rows", async () => {
  const { discord, host } = await start();
  const options = Array.from({ length: 12 }, (_, at) => ({
    id: `${at}`,
    label: at ? `${at} ${"x".repeat(90)}` : "Tea",
  }));
  host.askQuestion({ meta: { session: ANN.id }, question: "Which?", options });
  discord.press(await discord.posted("Which?"), "Tea");
  expect(await host.nextAnswer()).toMatchObject({ option_id: "0" });
});

test("a typed answer needs no mention, and a stranger's is none", async () => {
  const { discord, host } = await start();
  host.askPermission({ meta: { session: GENERAL } });
  await discord.posted("Approval needed");
  discord.write("yes", { channel: GENERAL, author: EVE });
  discord.write("no", { channel: GENERAL });
  expect(await host.nextAnswer()).toMatchObject({ behavior: "deny", user: ANN.id });
  expect(host.events).toEqual([]);
});

test("slash commands are registered, and arrive as if typed, but not a stranger's", async () => {
  const { discord, host } = await start();
  await expect.poll(() => discord.commands.map(({ name }) => name)).toContain("stop");
  const channel = discord.thread(GENERAL);
  expect((await responseTo(discord.command("new", { author: EVE, channel }))).data.content).toContain(
    "don't know you",
  );
  expect((await responseTo(discord.command("model", { value: "a_b", channel }))).data.content).toBe(
    "/model a\\_b",
  );
  expect(await host.nextEvent()).toMatchObject({
    content: "/model a_b",
    meta: { user: ANN.id, session: `${GENERAL}:${channel}` },
  });
});

test("a command that cannot be stored in time is deferred, and confirmed once it is", async () => {
  const { discord, host } = await start();
  discord.write("Hello");
  await host.nextEvent();
  host.stores = false;
  const command = discord.command("stop");
  expect((await responseTo(command)).type).toBe(5);
  host.stores = true;
  expect((await responseTo(command, 2)).data.content).toBe("/stop");
  await expect.poll(() => host.events.at(-1).content).toBe("/stop");
});

test("a press that takes long to judge is acknowledged first, and its refusal follows in private", async () => {
  const discord = await new FakeDiscord().start();
  const button = { label: "Allow", custom_id: "gone:0" };
  const press = discord.press({ channel_id: GENERAL, components: [{ components: [button] }] }, "Allow");
  const channel = { press: () => responseTo(press).then(() => "closed"), log: console.error };
  await receiveInteraction({ channel, rest: new Rest(TOKEN, discord.env.DISCORD_API_URL) }, press);
  const { data } = await responseTo(press, 2);
  expect(press.responses[0]).toEqual({ type: 6 });
  expect([data.content, data.flags & EPHEMERAL]).toEqual(["This is no longer open.", EPHEMERAL]);
});
