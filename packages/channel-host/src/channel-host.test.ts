import { join } from "node:path";
import { METHOD } from "@hooman/channel-protocol";
import { diskRecords } from "@hooman/channel-protocol/disk-records";
import type { Inquiry, InquiryResponse, Records } from "@hooman/core";
import { expect, onTestFinished, test } from "vitest";
import { BASE, DURABLE, scratch, speaking, stage } from "../test/stage.ts";

const origin = { server: "chat", user: "ana", session: "a" };
const frame = { id: "abcde", origin, approvers: ["ana"], expiresAt: 99 };
const approval: Inquiry = {
  ...frame,
  kind: "approval",
  tool: "t",
  description: "d",
  preview: "p",
  rememberable: false,
};
const texts = { request_id: "abcde", tool_name: "t", description: "d", input_preview: "p" };
const CLAUDE = ["claude/channel", "claude/channel/permission"];

function listening(view: Parameters<typeof stage>[0]) {
  const staged = stage(view);
  const responses: InquiryResponse[] = [];
  staged.host.on("response", (response) => responses.push(response));
  return { ...staged, responses };
}

test("approvals and questions go out with who may answer, and are retired", () => {
  const { host, server } = stage(BASE);
  host.inquire(approval);
  host.inquire({ ...frame, kind: "question", question: "Which?", options: ["red"] });
  host.resolve(approval, "expired");
  const common = {
    request_id: "abcde",
    approvers: ["ana"],
    expires_at: 99,
    meta: { user: "ana", session: "a" },
  };
  const options = [
    { id: "allow_once", label: "Allow" },
    { id: "deny", label: "Deny" },
  ];
  expect(server.got(METHOD.permissionRequest)).toEqual([{ ...common, ...texts, options }]);
  expect(server.got(METHOD.askRequest)).toEqual([
    { ...common, question: "Which?", options: [{ id: "answer_0", label: "red" }] },
  ]);
  expect(server.got(METHOD.resolved)).toEqual([{ request_id: "abcde", outcome: "expired" }]);
  expect(host.newInquiryId("chat")).toMatch(/^[a-z]{16}$/);
});

test.each([
  [{ dismissed: true, option_id: "answer_1", answer: "x" }, { kind: "dismissed" }],
  [
    { dismissed: false, option_id: "answer_1", answer: "x" },
    { kind: "option", index: 1 },
  ],
  [
    { option_id: null, answer: "x", user: 7 },
    { kind: "text", text: "x", user: "7" },
  ],
])("the answer %j is read as %j", (params, response) => {
  const { server, responses } = listening(BASE);
  server.send({ request_id: "q", ...params }, METHOD.ask);
  expect(responses).toEqual([{ server: "chat", id: "q", ...response }]);
});

test("a malformed answer is reported, and is no answer", () => {
  const { server, responses, problems } = listening(BASE);
  server.send({ request_id: "q", behavior: "allow" }, METHOD.permission);
  server.send({ request_id: "q", behavior: "allow_once", user: { id: "bob" } }, METHOD.permission);
  server.send({ request_id: "q" }, METHOD.ask);
  expect([responses, problems.length]).toEqual([[], 3]);
});

test("a Claude Code channel is asked and heard in its own dialect", () => {
  const { host, server, responses } = listening(speaking(...CLAUDE));
  host.inquire(approval);
  host.resolve(approval, "allowed");
  server.send({ request_id: "abcde", behavior: "allow" }, METHOD.claudePermission);
  expect([server.got(METHOD.claudePermissionRequest), server.got(METHOD.resolved)]).toEqual([[texts], []]);
  expect(responses).toMatchObject([{ id: "abcde", behavior: "allow_once" }]);
  expect(host.newInquiryId("chat")).toMatch(/^[a-km-z]{5}$/);
  expect([host.supports("chat", "approval"), host.supports("chat", "named-approval")]).toEqual([true, false]);
});

test("a server that speaks both dialects cannot answer in the one that names nobody", () => {
  const { server, responses } = listening(speaking(...CLAUDE, "hooman/channel", "hooman/channel/permission"));
  server.send({ request_id: "abcde", behavior: "allow" }, METHOD.claudePermission);
  expect(responses).toEqual([]);
});

test("what a server supports is unknown until its first handshake, and kept while it is away", () => {
  const { host, server } = stage(undefined);
  expect([host.supports("chat", "approval"), host.supports("stranger", "approval")]).toEqual([
    undefined,
    false,
  ]);
  server.connect(BASE);
  server.disconnect();
  expect([host.supports("chat", "approval"), host.supports("chat", "files")]).toEqual([true, false]);
});

test("a server's word on its health lasts as long as its connection", () => {
  const { host, server } = stage(BASE);
  server.send({ state: "degraded", detail: "409" }, METHOD.status);
  expect(host.status("chat")).toEqual({ state: "degraded", detail: "409" });
  server.disconnect();
  expect(host.status("chat")).toBeUndefined();
});

test("an admitted message is stored like any event", async () => {
  const { host, stored } = stage(DURABLE);
  host.admit({ origin, content: "late" });
  await host.close();
  expect(stored).toEqual([{ origin, content: "late", channel: "hooman/channel", takesReplies: true }]);
});

test("each server is served its own state, even before its handshake has ended", async () => {
  const all = new Map<string, unknown>();
  const records = (server: string): Records => ({
    get: async (key) => all.get(`${server}/${key}`),
    list: async (prefix) => [...all].filter(([key]) => key.startsWith(`${server}/${prefix}`)),
    async write(changes) {
      for (const [key, value] of Object.entries(changes)) all.set(`${server}/${key}`, value);
    },
  });
  const { host } = stage(undefined, { records });
  expect(await host.serve("chat", METHOD.stateWrite, { changes: { offset: 7 } })).toEqual({});
  expect(await host.serve("chat", METHOD.stateGet, { key: "offset" })).toEqual({ value: 7 });
  expect(await host.serve("other", METHOD.stateList, { prefix: "" })).toEqual({ records: [] });
  await expect(host.serve("chat", METHOD.stateGet, { key: 1 })).rejects.toMatchObject({ code: -32602 });
  expect(host.serve("chat", "roots/list", {})).toBeUndefined();
});

test("state is listed in pages to a server that asks for them, and whole to one that does not", async () => {
  const records = diskRecords(join(scratch(), "state.db"));
  onTestFinished(() => records.close());
  const all = Array.from({ length: 1200 }, (_, index) => [`job/${1000 + index}`, index]);
  await records.write(Object.fromEntries(all));
  const { host } = stage(undefined, { records: () => records });
  const list = (page) => host.serve("chat", METHOD.stateList, { prefix: "job/", ...page });
  expect(await list({})).toEqual({ records: all });
  expect(await list({ limit: 2, after: "job/1000" })).toEqual({ records: all.slice(1, 3), next: "job/1002" });
  expect(await list({ limit: 2, after: "job/2199" })).toEqual({ records: [] });
});
