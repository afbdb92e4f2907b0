import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { ann, stage } from "../../../test/stage.ts";

const options = [
  { id: "allow_once", label: "Allow" },
  { id: "allow_turn", label: "Allow for this task" },
  { id: "allow_always", label: "Always allow npm test *" },
  { id: "deny", label: "Deny" },
];
const request = { meta: ann, approvers: ["ann"], options };

test.each([
  ["task", { behavior: "allow_turn" }],
  ["No, use pnpm", { behavior: "deny", reason: "use pnpm" }],
  ["no - not\nthere", { behavior: "deny", reason: "not\nthere" }],
  ["no!!", undefined],
  ["no problem", undefined],
])("typing %j answers %j", async (text, answer) => {
  const { host, channel, sent, settle } = await stage();
  const request_id = host.askPermission(request);
  await expect.poll(() => sent).toEqual([expect.stringContaining("for `Always allow npm test *`")]);
  await channel.answer(text, ann);
  await settle();
  expect(host.answers).toEqual(answer ? [{ request_id, user: "ann", ...answer }] : []);
});

test.each([
  ["**Ann** <@Lée>", "Ann Lée"],
  ["Ann (@ann)", "Ann (ann)"],
])("afterwards a request says that %j decided, and their name is no markup", async (name, shown) => {
  const { host, channel, prompts, retired } = await stage({ buttons: true });
  const id = host.askPermission(request);
  await expect.poll(() => prompts).toHaveLength(1);
  await channel.press(prompts[0].buttons[1].data, { ...ann, name });
  host.resolve(id, "allowed");
  await expect.poll(() => retired[0]?.[1]).toContain(`**Allowed for this task by ${shown}**`);
});

test("where only three buttons fit, Always is typed and the others keep their meaning", async () => {
  const prompts = [];
  const buttons = { mostForApproval: 3, show: async (_, prompt) => prompts.push(prompt) };
  const { host, channel } = await stage({ chat: { buttons } });
  host.askPermission(request);
  await expect.poll(() => prompts).toHaveLength(1);
  expect(prompts[0].buttons.map(({ label }) => label)).toEqual(["Allow", "Allow for this task", "Deny"]);
  expect(prompts[0].text).toMatch(/Reply `always \w{4}` for `Always allow npm test \*`/);
  await channel.press(prompts[0].buttons[2].data, ann);
  await expect.poll(() => host.answers).toMatchObject([{ behavior: "deny" }]);
});

test("the whole of a cut preview is posted as a file before the buttons", async () => {
  const files = [];
  const sendFile = async (_, path) => files.push([basename(path), await readFile(path, "utf8")]);
  const { host, prompts, sent } = await stage({ buttons: true, chat: { sendFile } });
  host.askPermission({ ...request, attachment: { name: "../change.diff", text: "+all of it" } });
  await expect.poll(() => prompts).toHaveLength(1);
  expect([files, sent]).toEqual([[["_._change.diff", "+all of it"]], []]);
});
