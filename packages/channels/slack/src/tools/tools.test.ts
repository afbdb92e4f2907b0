import { expect, test } from "vitest";
import { start } from "../../test/start.ts";

const channel = "CGENERAL";

async function startTools() {
  const { slack, host } = await start({ env: { SLACK_ALLOW: channel } });
  async function call(name: string, input: object = {}) {
    const { text, isError } = await host.callTool(name, input);
    if (isError) throw new Error(text);
    return text.startsWith("{") ? JSON.parse(text) : text;
  }
  return { slack, call };
}

const texts = ({ messages }: { messages: { text: string }[] }) => messages.map(({ text }) => text);

test("history, threads and search are readable and paged", async () => {
  const { slack, call } = await startTools();
  const [first] = ["R&amp;D deploy", "b", "c", "Deploy of r&amp;d"].map((text) =>
    slack.write(text, { channel }),
  );
  slack.write("reply", { channel, thread_ts: first?.ts });

  const page = await call("get_history", { channel, limit: 2 });
  expect(page.messages).toMatchObject([{ name: "Ada", text: "Deploy of r&d" }, { text: "c" }]);
  expect(texts(await call("get_history", { channel, cursor: page.cursor }))).toEqual(["b", "R&D deploy"]);
  expect(texts(await call("get_thread", { channel, ts: first?.ts }))).toEqual(["R&D deploy", "reply"]);
  expect(texts(await call("search_messages", { channel, query: "deploy R&D" }))).toHaveLength(2);
});

test("channels, members and users are listed", async () => {
  const { call } = await startTools();
  expect((await call("list_channels")).channels).toEqual([{ id: channel, name: "general" }]);
  expect((await call("list_members", { channel })).members).toContain("UADA");
  expect((await call("list_users", { cursor: "3" })).members).toMatchObject([{ id: "UBOT" }]);
  expect((await call("list_users", { user: "UBOB" })).user.real_name).toBe("Bob");
});

test("a message is sent, edited, reacted to and deleted", async () => {
  const { slack, call } = await startTools();
  const { posted } = await call("send_message", { to: `${channel}:1.5`, text: "one" });
  await call("edit_message", { ...posted[0], text: "**two**" });
  await call("react", { ...posted[0], emoji: ":tada:" });
  expect(slack.posts).toMatchObject([{ thread_ts: "1.5", shown: "two", reactions: [{ name: "tada" }] }]);
  await call("delete_message", posted[0]);
  expect(slack.posts).toEqual([]);
});

test("a model uploads what it wrote, but no file from the disk", async () => {
  const { slack, call } = await startTools();
  await expect(call("upload_file", { to: channel, path: import.meta.filename })).rejects.toThrow(
    /not a file that/,
  );
  await call("upload_file", { to: channel, filename: "a.csv", content: "1,2" });
  expect([...slack.files.values()]).toEqual([{ name: "a.csv", content: "1,2" }]);
});

test("no tool reaches a channel that is not admitted", async () => {
  const { slack, call } = await startTools();
  const message = { channel: "COPS", ts: "1.5" };
  const calls = {
    get_history: { channel: "COPS" },
    get_thread: message,
    search_messages: { channel: "COPS", query: "a" },
    list_members: { channel: "COPS" },
    send_message: { to: "COPS:1.5", text: "a" },
    edit_message: { ...message, text: "a" },
    delete_message: message,
    react: { ...message, emoji: "x" },
    upload_file: { to: "COPS", filename: "a", content: "a" },
  };
  for (const [name, input] of Object.entries(calls))
    await expect(call(name, input)).rejects.toThrow(/not admitted/);
  expect(slack.posts).toEqual([]);
});
