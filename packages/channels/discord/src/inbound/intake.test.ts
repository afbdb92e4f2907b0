import { readFileSync } from "node:fs";
import { DELETION_NOTE } from "@hooman/channel-protocol/server";
import { expect, test } from "vitest";
import { start } from "../../test/start.ts";
import { ANN, BOB, BOT, BOT_ROLE, EVE, GENERAL, GUILD, STAFF_ROLE, user } from "../../test/world.ts";

const inGeneral = { channel: GENERAL };

test("a direct message is a private conversation under the person's id", async () => {
  const { discord, host } = await start();
  const { id, channel_id } = discord.write("Hello");
  expect(await host.nextEvent()).toMatchObject({
    id,
    content: "Hello",
    private: true,
    meta: { user: ANN.id, session: ANN.id },
    link: `https://discord.com/channels/@me/${channel_id}/${id}`,
    event: { user_name: "Ann (@ann)", message_id: id },
  });
});

test("a stranger gets a code and no turn, nothing of theirs is fetched, and pairing lets them in", async () => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW: "" } });
  discord.mention("in public", { author: EVE });
  discord.write("in private", { author: EVE, attachments: [discord.file("a.txt", "x")] });
  const { content, channel_id } = await discord.posted("hooman pair");
  expect(channel_id).toBe(discord.direct(EVE));
  await host.pair({ action: "approve", code: /pair (\w+)/.exec(content)[1] });
  discord.write("again", { author: EVE });
  expect((await host.nextEvent()).content).toBe("again");
  expect(discord.callsTo(/attachments/)).toEqual([]);
  expect(discord.sent.filter((each) => each.channel_id === GENERAL)).toEqual([]);
});

test.each([
  ["a channel", GENERAL, ["bob", "ann"]],
  ["a server", GUILD, ["bob", "ann"]],
  ["a role", STAFF_ROLE, ["ann"]],
])("the allowlist can name %s, which admits nobody in private", async (_kind, id, heard) => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW: id } });
  discord.write("private");
  discord.mention("bob", { author: BOB });
  discord.mention("ann");
  await discord.posted("hooman pair");
  await expect.poll(() => host.events.map(({ content }) => content)).toEqual(heard);
});

test("whoever only * admits is a guest", async () => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW: `*,${STAFF_ROLE}` } });
  discord.mention("one", { author: EVE });
  discord.mention("two");
  expect([(await host.nextEvent()).guest, (await host.nextEvent()).guest]).toEqual([true, undefined]);
});

test("in a channel it hears mentions of it or its role, and replies, but no bots or notices", async () => {
  const { discord, host } = await start();
  discord.write("talk @everyone", { ...inGeneral, mention_everyone: true });
  discord.write(`<@&${STAFF_ROLE}> look`, inGeneral);
  discord.mention("from a bot", { author: user("5", "other", { bot: true }) });
  discord.mention("from a webhook", { webhook_id: "6" });
  discord.mention("a pin", { type: 6 });
  discord.forward(`<@${BOT.id}> forwarded`, inGeneral);
  const answer = discord.write("An answer", { ...inGeneral, author: BOT });
  discord.mention("/stop");
  discord.write(`<@&${BOT_ROLE}>, by role`, inGeneral);
  discord.reply(answer, "a reply");
  await expect.poll(() => host.events.map(({ content }) => content)).toEqual(["/stop", "by role", "a reply"]);
  expect(host.events[2]).toMatchObject({
    meta: { session: GENERAL },
    event: { reply_to: { text: "An answer" } },
  });
});

test("a thread is a conversation, whose first mention brings what was said before and makes the next needless", async () => {
  const { discord, host } = await start();
  const alert = discord.write("", {
    ...inGeneral,
    author: BOB,
    embeds: [{ type: "rich", title: "Disk full" }],
  });
  const channel = discord.thread(GENERAL);
  discord.reply(alert, "", { channel, type: 21 });
  discord.write("any idea?", { channel });
  discord.mention("help", { channel });
  discord.write("and then?", { channel });
  const [first, second] = [await host.nextEvent(), await host.nextEvent()];
  expect(first.meta).toMatchObject({ session: `${GENERAL}:${channel}`, thread: channel });
  expect(first.event.earlier_messages.map(({ text }) => text)).toEqual(["[Embed]\nDisk full", "any idea?"]);
  expect([second.content, second.event.earlier_messages]).toEqual(["and then?", undefined]);
});

test("a mention brings no history that Discord hides from its sender", async () => {
  const { discord, host } = await start();
  discord.write("the secret", { ...inGeneral, author: BOB });
  discord.mention("what was said?");
  expect(JSON.stringify(await host.nextEvent())).toContain("the secret");
  discord.deny(GENERAL, ANN, "ReadMessageHistory");
  discord.mention("what was said?");
  expect(JSON.stringify(await host.nextEvent())).not.toContain("the secret");
});

test("a forward and its comment are one turn, in private and in a channel", async () => {
  const { discord, host } = await start();
  discord.forward("/new", { attachments: [discord.file("a.txt", "forwarded")] });
  const comment = discord.write("is this right?");
  const event = await host.nextEvent();
  expect(event.content).toBe("Forwarded:\n/new\n\nThe sender adds: is this right?");
  expect(readFileSync(event.attachments[0], "utf8")).toBe("forwarded");
  discord.delete(comment);
  expect(await host.nextEvent()).toMatchObject({ replaces: event.id, content: "Forwarded:\n/new" });
  discord.forward("yes", inGeneral);
  discord.mention("and this?");
  expect((await host.nextEvent()).content).toBe("Forwarded:\nyes\n\nThe sender adds: and this?");
});

test("a voice message and a quoted file are attached, also when their addresses have expired", async () => {
  const { discord, host } = await start();
  const voice = discord.file("voice-message.ogg", "OggS", {
    content_type: "audio/ogg",
    duration_secs: 2,
    waveform: "AA==",
  });
  discord.signature = "b";
  const message = discord.write("", { attachments: [voice], flags: 1 << 13 });
  discord.reply(message, "what did I say?");
  for (const content of ["", "what did I say?"]) {
    const event = await host.nextEvent();
    expect([event.content, readFileSync(event.attachments[0], "utf8")]).toEqual([content, "OggS"]);
  }
});

test("a file that is too large is named, and its message goes on", async () => {
  const { discord, host } = await start();
  discord.write("see", { attachments: [discord.file("film.mp4", "x", { size: 2 ** 28 })] });
  expect((await host.nextEvent()).content).toMatch(/^see\n.*film.mp4 is larger than 100 MB/);
});

test("an edit and a deletion replace the message, and a link's preview or a pin does not", async () => {
  const { discord, host } = await start();
  const message = discord.mention("at 5");
  await host.nextEvent();
  discord.announce("MESSAGE_UPDATE", { ...message, embeds: [{ type: "link", title: "A page" }] });
  discord.edit(message, "at 6");
  discord.announce("MESSAGE_UPDATE", { ...message, pinned: true });
  discord.delete(message);
  expect(await host.nextEvent()).toMatchObject({ replaces: message.id, content: "at 6" });
  expect(await host.nextEvent()).toMatchObject({ replaces: message.id, content: DELETION_NOTE });
});

test("a message that is deleted at once is withdrawn, and an edit that adds the mention is a new message", async () => {
  const { discord, host } = await start();
  await expect.poll(() => host.records.get("gateway")).toBeDefined();
  discord.delete(discord.mention("oops"));
  const message = discord.edit(discord.write("hello", inGeneral), `<@${BOT.id}> hello`);
  await expect
    .poll(() => host.events.map(({ content }) => content))
    .toEqual(["oops", DELETION_NOTE, "hello"]);
  expect([host.events[2].id, host.events[2].replaces]).toEqual([message.id, undefined]);
});
