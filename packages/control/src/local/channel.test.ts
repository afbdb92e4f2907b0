import { type EventParams, eventSchema, METHOD, type Records } from "@hooman/channel-protocol";
import { expect, onTestFinished, test } from "vitest";
import { scratchPath, serve } from "../../test/scratch.ts";
import { LocalChannel, type LocalChannelOptions } from "./channel.ts";
import { LocalClient } from "./client.ts";

/** A daemon in which the test plays the channel host. */
async function daemon(path: string, options?: LocalChannelOptions) {
  const channel = new LocalChannel(options);
  const events: EventParams[] = [];
  const answers: unknown[] = [];
  channel.on("notification", (_server, method, params) =>
    method === METHOD.event ? events.push(eventSchema.parse(params)) : answers.push(params),
  );
  const { server } = await serve(channel, path);
  channel.start();
  const notify = (method: string, params: object) => channel.notify("local", method, params);
  const reply = (reply_id: string, kind = "answer", meta = first) =>
    channel.request("local", METHOD.reply, { reply_id, kind, text: reply_id, meta });
  return { channel, server, events, answers, notify, reply };
}

async function terminal(path: string, filter: { session: string; thread?: string } = { session: "main" }) {
  const client = new LocalClient(path, filter);
  const heard: string[] = [];
  client.on("reply", ({ text }) => heard.push(text));
  client.on("request", ({ request_id }) => heard.push(`asked ${request_id}`));
  client.on("resolved", (id, outcome) => heard.push(`${id} ${outcome}`));
  client.on("ended", (id, failed) => heard.push(`${id} ${failed ? "failed" : "ended"}`));
  onTestFinished(() => client.close());
  await client.connect();
  return { client, heard };
}

const first = { session: "main", thread: "m1" };
const request = (request_id: string) => ({ request_id, options: [], meta: first });

test("a message is a private event in a thread of its own, and is sent once it is acknowledged", async () => {
  const path = scratchPath("s");
  const { channel, events, notify } = await daemon(path);
  const { client } = await terminal(path);
  const resume = channel.pause("local");
  const sent = client.send("m1", "hello");
  const refused = client.send("m2", "again");
  resume();
  await expect.poll(() => events).toMatchObject([{ id: "m1", content: "hello", private: true, meta: first }]);
  notify(METHOD.ack, { ids: ["m1"] });
  await sent;
  await expect.poll(() => events).toHaveLength(2);
  notify(METHOD.reject, { id: "m2", reason: "Too large.", retry: false });
  await expect(refused).rejects.toThrow("Too large.");
});

test("a terminal hears its own session or thread, and a repeated reply once", async () => {
  const path = scratchPath("s");
  const { reply } = await daemon(path);
  const chat = await terminal(path);
  const send = await terminal(path, { session: "main", thread: "m2" });
  await reply("elsewhere", "notice", { session: "other", thread: "m2" });
  await reply("one", "notice");
  await reply("one", "notice");
  await reply("two", "answer", { session: "main", thread: "m2" });
  await expect
    .poll(() => [chat.heard, send.heard])
    .toEqual([
      ["one", "two", "m2 ended"],
      ["two", "m2 ended"],
    ]);
});

test("a turn ends only after its last reply, even if that comes after the word that it is done", async () => {
  const path = scratchPath("s");
  const { reply, notify } = await daemon(path);
  const { heard } = await terminal(path);
  notify(METHOD.progress, { reply_id: "r", state: "done", failed: true, last_reply_id: "why", meta: first });
  await reply("why", "notice");
  await expect.poll(() => heard).toEqual(["why", "m1 failed"]);
});

test("a restart loses no message and no reply, and ends the open requests", async () => {
  const path = scratchPath("s");
  const stored: Record<string, unknown> = {};
  const records: Records = {
    get: async (key) => stored[key],
    list: async () => Object.entries(stored),
    write: async (changes) => void Object.assign(stored, structuredClone(changes)),
  };
  const before = await daemon(path, { records });
  const { client, heard } = await terminal(path);
  const sent = client.send("m1", "hello");
  await expect.poll(() => before.events).toHaveLength(1);
  before.notify(METHOD.askRequest, request("q"));
  await before.server.close();
  await before.reply("missed", "notice");

  const after = await daemon(path, { records });
  await expect.poll(() => after.events).toEqual(before.events);
  after.notify(METHOD.ack, { ids: ["m1"] });
  await sent;
  await expect.poll(() => heard).toEqual(["asked q", "q cancelled", "missed"]);
  await expect.poll(() => stored).toEqual({ unread: [] });
});

test("a terminal that comes late is asked too, and answers reach the host in its own words", async () => {
  const path = scratchPath("s");
  const { notify, answers } = await daemon(path, { unattendedMs: 60_000 });
  notify(METHOD.permissionRequest, request("p"));
  notify(METHOD.askRequest, request("q"));
  const { client, heard } = await terminal(path);
  await client.answer("p", { option: "allow_once" });
  await client.answer("q", { text: "blue" });
  notify(METHOD.resolved, { request_id: "p", outcome: "allowed" });
  await client.answer("p", { option: "allow_always" });
  expect(answers).toEqual([
    { request_id: "p", behavior: "allow_once", user: "owner" },
    { request_id: "q", answer: "blue", user: "owner" },
  ]);
  await expect.poll(() => heard).toEqual(["asked p", "asked q", "p allowed"]);
});

test("a request that no terminal is left to answer is refused", async () => {
  const path = scratchPath("s");
  const { notify, answers } = await daemon(path, { unattendedMs: 1 });
  const { client } = await terminal(path);
  notify(METHOD.permissionRequest, request("p"));
  notify(METHOD.askRequest, { ...request("q"), meta: { session: "other" } });
  await expect.poll(() => answers).toMatchObject([{ request_id: "q", dismissed: true }]);
  client.close();
  await expect.poll(() => answers[1]).toMatchObject({ request_id: "p", behavior: "deny" });
});
