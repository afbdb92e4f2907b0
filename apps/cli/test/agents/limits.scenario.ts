// What happens when the model is busy, and when a file or a message is too large for it.
import { hash } from "node:crypto";
import { globSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

/** Agents retry by themselves for a while first. */
const patiently = <T>(probe: () => T) => vi.waitUntil(probe, { timeout: 150_000, interval: 50 });

const OVERLOADED = { status: 529, type: "overloaded_error", message: "Overloaded", wait: 0.05 };
const DOWN = { status: 503, type: "api_error", message: "The service is currently unavailable.", wait: 0.05 };
const FOR_AN_HOUR = {
  status: 429,
  type: "rate_limit_error",
  message: "Please try again in 60 minutes.",
  wait: 3600,
};
const TOO_LONG = {
  status: 400,
  type: "invalid_request_error",
  message: "prompt is too long: 400000 tokens > 200000 maximum",
};

describe.each(ONE_OF_EACH)("$name", (subject) => {
  test("waits out a busy model, and the chat is told once", async () => {
    const { chat, model, request } = await setStage(subject, {
      operators: ["chat:ana", "chat:bob", "chat:cy"],
    });
    // Qwen sleeps for as long as it is told to, and gives no sign of that.
    const refusals = { ana: OVERLOADED, bob: DOWN, cy: subject.preset === "qwen" ? DOWN : FOR_AN_HOUR };
    const asked = Object.keys(refusals).map((user) => request(user, undefined, `(from ${user})`));
    model.refuse = (body) => refusals[/\(from (\w+)\)/.exec(body)?.[1]];
    const told = (user) =>
      chat.replies.filter(({ meta, kind }) => meta.session === user && kind === "notice");
    await patiently(() => Object.keys(refusals).every((user) => told(user).length > 0));
    model.refuse = undefined;

    await patiently(() => chat.replies.filter(({ kind }) => kind === "answer").length >= 2);
    await Promise.all(asked.slice(0, 2).map(({ answered }) => answered()));
    for (const user of Object.keys(refusals))
      expect(told(user)).toMatchObject([{ text: expect.stringContaining("will be tried again") }]);
    // Codex does not pass the wait on.
    if (!["qwen", "codex"].includes(subject.preset))
      expect(told("cy")[0].text).toMatch(/tried again in 60 minutes/);
  });

  test("gets a large log as an excerpt, and reads a file that was sent without asking", async () => {
    const { chat, home, model, request } = await setStage(subject, { cwd: "project" });
    const send = (name: string, content: string) => {
      const path = join(chat.connection.env.HOOMAN_ATTACHMENTS, name);
      writeFileSync(path, content);
      return path;
    };
    // Gemini stops an answer that repeats itself, so no two lines are alike.
    const lines = (count: number) =>
      Array.from({ length: count }, (_, n) => `${hash("sha256", `${n}`)} ${hash("md5", `${n}`)}\n`).join("");
    const attachments = [
      send("large.log", `${lines(15_500)}the last line\n`),
      send("my notes.log", `all is well\n${lines(700)}`),
    ];
    const task = model.task();
    chat.say(`Please do ${task}.`, { session: "ana", user: "ana", attachments });
    await patiently(() => chat.replies.length > 0);
    expect(model.shown.get(task)).toContain("the last line");
    // Gemini opens a file outside its directory only by showing its first 2,000 lines.
    expect(model.shown.get(task).length).toBeLessThan(subject.preset === "gemini" ? 400_000 : 200_000);

    const [notes] = globSync(join(home.env.HOOMAN_HOME, "workspaces/**/my notes.log"));
    request("ana", subject.preset === "codex" ? subject.shell(`head "${notes}"`) : subject.read(notes));
    await patiently(() => chat.approvals.length > 0 || chat.replies.length > 1);
    expect(chat.approvals).toEqual([]);
    expect(chat.replies[1].text).toContain("all is well");
  });

  test("answers the next message after one that is too long", async () => {
    const { chat, model, request } = await setStage(subject);
    await request("ana").answered();
    model.refuse = (body) => (body.includes("very ".repeat(5000)) ? TOO_LONG : undefined);
    const before = chat.replies.length;
    request("ana", undefined, "very ".repeat(30_000));
    await patiently(() => chat.replies.length > before);
    await request("ana").answered();
  });
});
