import { expect, onTestFinished, test, vi } from "vitest";
import { ann, bob, stage } from "../../../test/stage.ts";
import { statusText } from "../../status-text.ts";

const step = (text, status = "pending") => ({ text, status });

/** A chat whose status messages are in `shown`, and a way to make time pass. */
async function withStatus(abilities = {}, records?) {
  const shown = new Map();
  let [serial, skipped] = [0, 0];
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  onTestFinished(() => clock.mockRestore());
  const status = {
    post: async (_, text) => shown.set(++serial, text) && serial,
    edit: async (_, id, text) => shown.set(id, text),
    remove: async (_, id) => shown.delete(id),
    ...abilities,
  };
  const scene = await stage({ chat: { status }, records });
  const skip = async (ms) => {
    await scene.settle();
    skipped += ms;
  };
  return { ...scene, shown, skip, texts: () => [...shown.values()] };
}

test("one message shows the plan, the step and the time, and goes with the answer", async () => {
  const { host, shown, skip, texts } = await withStatus();
  const working = { reply_id: "r", state: "working", meta: ann };
  host.progress({ ...working, plan: [step("Read", "in_progress"), step("Fix")] });
  await expect.poll(texts).toEqual(["▸ Read\n○ Fix\nWorking · 0 of 2 done"]);
  host.progress({ ...working, activity: "npm\ntest", plan: [step("Read", "completed"), step("Fix")] });
  await skip(125_000);
  await expect
    .poll(() => [...shown])
    .toEqual([[1, "✓ Read\n○ Fix\nnpm test\nWorking · 1 of 2 done · 2 min"]]);
  await host.reply({ reply_id: "r", text: "Done", meta: ann });
  await expect.poll(() => [shown.size, host.records.has("status/r")]).toEqual([0, false]);
});

test("each person is told once that they wait, and nobody for a schedule", async () => {
  const { host, skip, texts } = await withStatus();
  host.progress({ reply_id: "job", state: "queued", automated: true, meta: { session: "room" } });
  for (const [index, meta] of [ann, ann, bob].entries())
    host.progress({ reply_id: `${index}`, state: "queued", meta });
  await skip(3000);
  await expect.poll(texts).toEqual([expect.stringContaining("Queued"), expect.stringContaining("Queued")]);
  host.progress({ reply_id: "2", state: "done", meta: bob });
  await expect.poll(texts).toHaveLength(1);
});

test("where nothing can be edited, a long turn gets one message", async () => {
  const { host, skip, texts } = await withStatus({ edit: undefined, remove: undefined });
  host.progress({ reply_id: "r", state: "working", plan: [step("Read")], meta: ann });
  await skip(61_000);
  await expect.poll(texts).toEqual(["○ Read\nWorking · 0 of 1 done · 1 min"]);
});

test("a message that a killed process left is removed by the next", async () => {
  const { host, shown } = await withStatus({}, new Map([["status/old", { meta: ann, handle: 7 }]]));
  shown.set(7, "Working");
  await host.reply({ text: "Hello", meta: ann });
  await expect.poll(() => [shown.size, host.records.has("status/old")]).toEqual([0, false]);
});

test("a long plan is shown around its present step", () => {
  const plan = Array.from({ length: 25 }, (_, index) =>
    step(`${index + 1}`, index < 12 ? "completed" : "pending"),
  );
  expect(statusText({ state: "working", plan }, 31_000).replaceAll("\n", " ")).toBe(
    "✓ 11 ✓ 12 ○ 13 ○ 14 ○ 15 ○ 16 ○ 17 ○ 18 Working · 12 of 25 done · 30 s",
  );
});
