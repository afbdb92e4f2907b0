import { expect, onTestFinished, test, vi } from "vitest";
import { ann, stage } from "../../../test/stage.ts";
import { METHOD } from "../../vocabulary.ts";
import { PermanentError } from "../errors.ts";

const event = (id: string, session = "room") => ({ id, content: `text ${id}`, meta: { ...ann, session } });

test("emit resolves only once the host has acknowledged", async () => {
  const { host, channel, settle } = await stage({ acks: false });
  const safe = vi.fn();
  const emitted = channel.emit(event("1")).then(safe);
  expect(await host.nextEvent()).toMatchObject({ id: "1", meta: { ...ann, source: "test" } });
  await settle();
  expect(safe).not.toHaveBeenCalled();
  host.ack("1");
  await emitted;
});

test("an event that nobody acknowledges is sent again", async () => {
  const { host, channel } = await stage({ acks: false });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const emitted = channel.emit(event("1"));
  const first = await host.nextEvent();
  host.acks = true;
  vi.advanceTimersByTime(5000);
  await emitted;
  expect(host.events).toEqual([first, first]);
});

test("an event that is turned away holds up its own session and no other", async () => {
  const { host, channel } = await stage({ acks: false });
  const emitted = [event("1"), event("2"), event("3", "other")].map((each) => channel.emit(each));
  await host.nextEvent();
  await host.nextEvent();
  host.acks = true;
  host.ack("3");
  host.notify(METHOD.reject, { id: "1", reason: "full", retry: true });
  await Promise.all(emitted);
  expect(host.events.map(({ id }) => id)).toEqual(["1", "3", "1", "2"]);
});

test("a refusal for good, and an oversized event, reject", async () => {
  const { host, channel } = await stage({ acks: false });
  const emitted = channel.emit(event("1"));
  await host.nextEvent();
  host.notify(METHOD.reject, { id: "1", reason: "unknown token", retry: false });
  await expect(emitted).rejects.toEqual(new PermanentError("unknown token"));
  await expect(channel.emit({ ...event("2"), content: "x".repeat(2 ** 22) })).rejects.toThrow("4 MiB");
});

test("a host without acks gets each event once, and the model a reply tool", async () => {
  const { host, channel, sent } = await stage({ kind: "base" });
  await channel.emit(event("1"));
  expect(await host.nextEvent()).toMatchObject({ content: "text 1", meta: ann });
  expect(host.introduction.instructions).toContain("reply tool");
  await host.callTool("reply", { chat_id: "room", text: "Hello" });
  expect(sent).toEqual(["Hello"]);
});

test("Claude Code gets its own dialect, and its approvals go to the last private chat", async () => {
  const { host, channel, sent } = await stage({ kind: "claude" });
  await channel.emit({ ...event("1"), private: true, attachments: ["/a.png"] });
  expect((await host.nextEvent()).meta).toEqual({
    message_id: "1",
    chat_id: "room",
    user_id: "ann",
    file_path: "/a.png",
  });
  const request = { request_id: "abcde", tool_name: "Bash", description: "List", input_preview: "ls" };
  host.notify(METHOD.claudePermissionRequest, request);
  await expect.poll(() => sent).toHaveLength(1);
  await channel.emit({ ...event("2"), content: "yes abcde" });
  expect(await host.nextAnswer()).toEqual({ request_id: "abcde", behavior: "allow" });
});

test("a host that only wants tools makes the channel take nothing from its platform", async () => {
  const listen = vi.fn();
  const { channel, settle } = await stage({ kind: "tools", listen });
  await settle();
  expect(listen).not.toHaveBeenCalled();
  await expect(channel.emit(event("1"))).rejects.toThrow("does not listen");
  await (await stage({ kind: "base", listen, env: { HOOMAN_LISTEN: "0" } })).settle();
  expect(listen).not.toHaveBeenCalled();
});

test("a listener that fails, even for good, is started again, and the status follows it without the secret", async () => {
  const listen = vi.fn().mockRejectedValueOnce(new PermanentError("GET /bot-hunter22 failed"));
  const { host } = await stage({ listen, env: { BOT_TOKEN: "hunter22" } });
  await host.status("ok");
  expect(host.statuses).toEqual([{ state: "down", detail: "GET /bot-[redacted] failed" }, { state: "ok" }]);
});
