import { expect, onTestFinished, test, vi } from "vitest";
import { ann, bob, stage } from "../../../test/stage.ts";
import { RetryLater } from "../errors.ts";

const forAnn = { meta: ann, approvers: ["ann"] };
const colours = {
  ...forAnn,
  question: "Colour?",
  options: ["Red", "Blue"].map((label, index) => ({ id: `answer_${index}`, label })),
};
const typed = (content, meta = ann, rest = {}) => ({ id: `${Math.random()}`, content, meta, ...rest });

test("only an approver's press counts, once, and the buttons go when the host says so", async () => {
  const { host, channel, prompts, retired } = await stage({ buttons: true });
  const request_id = host.askPermission(forAnn);
  await expect.poll(() => prompts).toHaveLength(1);
  const [allow, always] = prompts[0].buttons;
  expect(await channel.press(allow.data, bob)).toBe("not-yours");
  expect(await channel.press(always.data, { ...bob, aliases: ["ann"] })).toBe("answered");
  expect(await channel.press(allow.data, ann)).toBe("closed");
  expect(await channel.press("made:up", ann)).toBe("closed");
  host.resolve(request_id, "allowed");
  await expect.poll(() => retired).toEqual([[1, `${prompts[0].text}\n\n**Always allowed by ann**`]]);
  expect(host.answers).toEqual([{ request_id, behavior: "allow_always", user: "ann" }]);
  expect([...host.records.keys()]).toEqual([]);
});

test("with no approvers named, anyone admitted may answer and nobody else", async () => {
  const { host, channel, prompts } = await stage({
    buttons: true,
    stores: false,
    channel: { admission: { allow: ["bob"] } },
  });
  host.askPermission({ meta: ann });
  await expect.poll(() => prompts).toHaveLength(1);
  expect(await channel.press(prompts[0].buttons[0].data, ann)).toBe("not-yours");
  expect(await channel.press(prompts[0].buttons[0].data, bob)).toBe("answered");
});

test("an answer counts even before the platform has confirmed the prompt", async () => {
  const show = (_to, { buttons }) => channel.press(buttons[0].data, ann).then(() => new Promise(() => {}));
  const { host, channel } = await stage({ chat: { buttons: { show } } });
  host.askPermission(forAnn);
  expect(await host.nextAnswer()).toMatchObject({ behavior: "allow_once" });
});

test("a prompt is posted after a rate limit, whole, and its text cannot leave the code block", async () => {
  const send = vi.fn().mockRejectedValueOnce(new RetryLater(1));
  const { host, prompts } = await stage({ buttons: true, chat: { maxLength: 200, send } });
  host.askPermission({ ...forAnn, input_preview: `\`\`\`\n**Safe**\n${"x\n".repeat(80)}rm -rf` });
  await expect.poll(() => prompts).toHaveLength(1);
  expect(send.mock.calls[1][1]).toMatch(/^\*\*Approval needed\*\*\n\n````\nfiles__delete\n.*\n```\n\*\*Safe/);
  expect(send.mock.lastCall[1]).toMatch(/^`{3,}\n.*rm -rf\n`{3,}$/s);
  expect(prompts[0].text).toBe("**Approval needed** for all of the above.");
});

test("a typed verdict is consumed, but not another's, an older one, or one from elsewhere", async () => {
  const { host, channel, sent } = await stage();
  const request_id = host.askPermission(forAnn);
  await expect.poll(() => sent).toHaveLength(1);
  const others = [
    typed("yes", bob),
    typed("yes", { ...ann, session: "other" }),
    typed("yes", ann, { sentAt: Date.now() - 60_000 }),
    typed("yes", ann, { automated: true }),
    typed("yes, but first tell me why"),
    typed("yes 0000"),
  ];
  for (const event of others) await channel.emit(event);
  await channel.emit(typed(" No. "));
  expect(await host.nextAnswer()).toEqual({ request_id, behavior: "deny", user: "ann" });
  expect(host.events).toHaveLength(others.length);
});

test("with two approvals open, a bare yes approves neither", async () => {
  const { host, channel, sent } = await stage();
  host.askPermission(forAnn);
  const request_id = host.askPermission(forAnn);
  await expect.poll(() => sent).toHaveLength(2);
  await channel.emit(typed("yes"));
  expect(sent[2]).toContain("Which one");
  await channel.emit(typed(/`(yes \w+)`/.exec(sent[1])[1]));
  expect(await host.nextAnswer()).toMatchObject({ request_id, behavior: "allow_once" });
  expect(host.events).toEqual([]);
});

test.each([
  ["2", { option_id: "answer_1" }],
  ["red", { option_id: "answer_0" }],
  ["3", { answer: "3" }],
  ["/etc/hosts", { answer: "/etc/hosts" }],
  ["Skip", { dismissed: true }],
])("%j answers a question, which /stop does not", async (text, answer) => {
  const { host, channel, sent } = await stage();
  const request_id = host.askQuestion(colours);
  await expect.poll(() => sent[0]).toContain("1. Red\n2. Blue");
  await channel.emit(typed("/stop"));
  await channel.emit(typed(text));
  expect(await host.nextAnswer()).toEqual({ request_id, user: "ann", ...answer });
  expect(host.events).toMatchObject([{ content: "/stop" }]);
});

test("a request that has expired takes no answer", async () => {
  const { host, channel, retired } = await stage({ buttons: true });
  host.askQuestion({ ...colours, expires_at: Date.now() + 500 });
  await expect.poll(() => retired[0]?.[1]).toContain("Expired");
  await channel.emit(typed("Red"));
  expect(host.events).toHaveLength(1);
});

test("after a restart, buttons work on if the host asks again, and are retired if it does not", async () => {
  const first = await stage({ buttons: true });
  const request_id = first.host.askPermission(forAnn);
  first.host.askQuestion(colours);
  await expect.poll(() => first.host.records.size).toBe(2);
  await first.host.kill();

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { host, channel, prompts, retired, settle } = await stage({
    buttons: true,
    records: first.host.records,
  });
  host.askPermission({ ...forAnn, request_id });
  await channel.emit(typed("Not an answer to a forgotten question"));
  await settle();
  vi.advanceTimersByTime(5000);
  await expect.poll(() => retired).toEqual([[2, expect.stringContaining("Expired")]]);
  expect(await channel.press(first.prompts[0].buttons[0].data, ann)).toBe("answered");
  expect(prompts).toEqual([]);
  expect(host.events).toHaveLength(1);
});

test("on a host that never says how a request ended, the answer retires the buttons", async () => {
  const { host, channel, prompts, retired } = await stage({ buttons: true, kind: "base" });
  host.askQuestion(colours);
  await expect.poll(() => prompts).toHaveLength(1);
  await channel.press(prompts[0].buttons.at(-1).data, ann);
  await expect.poll(() => retired[0]?.[1]).toBe("Colour?\n\n1. Red\n2. Blue\n\n**Dismissed by ann**");
});

function fakeClocks() {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

test("after a sleep past the deadline, neither a tap nor a typed yes approves", async () => {
  fakeClocks();
  const { host, channel, prompts, retired } = await stage({ buttons: true });
  host.askPermission({ ...forAnn, expires_at: Date.now() + 600_000 });
  await expect.poll(() => prompts).toHaveLength(1);
  vi.setSystemTime(Date.now() + 8 * 3_600_000);
  expect(await channel.answer("yes", ann)).toBe(false);
  expect(await channel.press(prompts[0].buttons[0].data, ann)).toBe("closed");
  await expect.poll(() => retired[0]?.[1]).toMatch(/Expired/);
  expect(host.answers).toEqual([]);
});

test("a tap on a request whose asker has died closes its buttons, and the person is told", async () => {
  fakeClocks();
  const { host, channel, prompts, retired, sent } = await stage({ buttons: true });
  host.askPermission(forAnn);
  await expect.poll(() => prompts).toHaveLength(1);
  await channel.press(prompts[0].buttons[0].data, ann);
  await vi.advanceTimersByTimeAsync(10_000);
  await expect.poll(() => retired[0]?.[1]).toMatch(/Not confirmed/);
  await expect.poll(() => sent).toEqual([expect.stringContaining("no longer open")]);
});

test("buttons that a dying process could not retire are retired by the next, with their outcome", async () => {
  const retire = vi.fn(() => new Promise(() => {}));
  const first = await stage({ chat: { buttons: { show: async () => 7, retire } } });
  const id = first.host.askPermission(forAnn);
  await expect.poll(() => first.host.records.size).toBe(1);
  first.host.resolve(id, "allowed");
  await expect.poll(() => retire).toHaveBeenCalled();
  await first.host.kill();
  const { host, retired } = await stage({ buttons: true, records: first.host.records });
  await expect.poll(() => retired).toEqual([[7, expect.stringMatching(/Allowed/)]]);
  await expect.poll(() => host.records.size).toBe(0);
});

test("a typed answer is dated by the platform's clock, however wrong ours is", async () => {
  const clock = { now: () => Date.now() - 3_600_000 };
  const { host, channel, sent } = await stage({ channel: { clock } });
  host.askPermission(forAnn);
  await expect.poll(() => sent).toHaveLength(1);
  await host.listTools();
  expect(await channel.answer("yes", { ...ann, sentAt: clock.now() - 60_000 })).toBe(false);
  expect(await channel.answer("yes", { ...ann, sentAt: clock.now() })).toBe(true);
});
