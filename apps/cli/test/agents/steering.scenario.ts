import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, type Stage, setStage } from "./stage.ts";
import { ONE_OF_EACH, type Subject } from "./subjects.ts";

const ana = { session: "ana", user: "ana" };
const STEERING = ["claude", "codex", "opencode", "qwen", "builtin"];

/** A command that says when it has begun, and runs until the test lets it end. */
function gate({ home }: Stage) {
  const [begun, open] = ["begun", "open"].map((name) => join(home.path, "work", name));
  return {
    command: `touch ${begun}; while [ ! -e ${open} ]; do sleep 0.1; done`,
    begun: () => eventually(() => existsSync(begun)),
    open: () => writeFileSync(open, ""),
  };
}

const asking = (subject: Subject, command: string) => (subject.unconfined ?? subject.shell)(command);
const answers = ({ chat }: Stage) => chat.replies.filter(({ kind }) => kind === "answer");
const progress = ({ chat }: Stage) => chat.received("notifications/hooman/channel/progress");
const isQueued = (stage: Stage) => new Set(progress(stage).map(({ reply_id }) => reply_id)).size > 1;

describe.each(ONE_OF_EACH)("$name", (subject) => {
  const steers = STEERING.includes(subject.preset);

  test(`one tap covers a task, and a correction ${steers ? "joins it" : "waits for it"}`, async () => {
    const stage = await setStage(subject, { cwd: "work" });
    const { command, begun, open } = gate(stage);
    const job = stage.request(
      "ana",
      [command, "touch a", "touch b"].map((each) => asking(subject, each)),
    );
    stage.chat.decide(await job.approval(), "allow_turn", "ana");
    await begun();
    stage.chat.say("Use the colour teal.", ana);
    await eventually(() => isQueued(stage));
    open();
    await job.answered();
    expect(job.approvals()).toHaveLength(1);
    expect(job.shown()).toSatisfy((shown) => !steers || shown.includes("colour teal"));
    await stage.request("ana").answered();
    expect(answers(stage)).toHaveLength(steers ? 2 : 3);
  });

  test("a pattern is offered, and the reason for a denial reaches the model", async () => {
    const stage = await setStage(subject, { cwd: "work" });
    const job = stage.request("ana", asking(subject, "npm test -- unit"));
    const { request_id, options } = await job.approval();
    expect(options.map(({ label }) => label)).toContain("Always allow npm test *");
    const denial = { request_id, behavior: "deny", user: "ana", reason: "use pnpm" };
    stage.chat.notify("notifications/hooman/channel/permission", denial);
    await eventually(() => job.shown().includes("use pnpm"));
  });

  test("a correction is not lost when the next step is denied", async () => {
    const stage = await setStage(subject, { cwd: "work" });
    const job = stage.request("ana", asking(subject, "touch a"));
    const approval = await job.approval();
    stage.chat.say("Use the colour teal.", ana);
    await eventually(() => isQueued(stage));
    stage.chat.decide(approval, "deny", "ana");
    await eventually(() => job.shown().includes("colour teal"));
  });

  if (subject.preset !== "claude") return;

  test("after a kill, a task and its correction are answered once", async () => {
    const stage = await setStage(subject, { cwd: "work", approves: true });
    const { command, begun, open } = gate(stage);
    const job = stage.request("ana", subject.shell(command));
    await begun();
    stage.chat.say("Use the colour teal.", ana);
    await eventually(() => progress(stage).some(({ state }) => state === "done"));
    await stage.home.stop("SIGKILL");
    open();
    await stage.start();
    await job.answered();
    expect(job.shown()).toContain("colour teal");
    await stage.request("ana").answered();
    expect(answers(stage)).toHaveLength(2);
  });

  test("the end of a background command is posted, and what follows from it is asked in the chat", async () => {
    const stage = await setStage(subject, { cwd: "work" });
    const { command, open } = gate(stage);
    // The model reads this when it is told that the command has ended.
    const next = stage.model.task(subject.shell("touch published"));
    const build = { name: "Bash", arguments: { command, description: next, run_in_background: true } };
    const job = stage.request("ana", build);
    stage.chat.decide(await job.approval(), "allow_turn", "ana");
    await job.answered();
    open();
    const asked = await eventually(() => job.approvals()[1]);
    expect(asked).toMatchObject({ input_preview: "touch published", meta: ana });
    stage.chat.decide(asked, "allow_once", "ana");
    await eventually(() => answers(stage)[1]?.text.includes(next));
    expect(existsSync(join(stage.home.path, "work/published"))).toBe(true);
  });
});
