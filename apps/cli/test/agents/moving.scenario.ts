// A conversation moves whole between nodes whose homes are at different paths. Olga is the operator, and Ana a member.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { Nodes } from "../cluster/nodes.ts";
import { allSaved, storedText } from "../cluster/saved.ts";
import { FakeChannel } from "../harness/index.ts";
import { Model, type Plan } from "./model.ts";
import { eventually } from "./stage.ts";
import { KEY, ONE_OF_EACH, type Subject } from "./subjects.ts";

const postgres = usePostgres();

async function twoNodes(subject: Subject, sessions = {}) {
  const [url, model, chat] = [await postgres.database(), await new Model().start(), new FakeChannel()];
  onTestFinished(() => model.stop());
  const { agent, config, env, files = {} } = subject.setUp(model.url, { command: "true", args: [] });
  const nodes = await Nodes.on(url, {
    servers: { chat },
    agent: "main",
    config: {
      ...config,
      agents: { main: { preset: subject.preset, ...agent } },
      permissions: { operators: ["chat:olga"] },
      daemon: { sessions },
    },
  });
  const [a, b] = [await nodes.home("a"), await nodes.home("b")];
  for (const home of [a, b]) {
    Object.assign(home.env, env);
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(join(home.path, file)), { recursive: true });
      writeFileSync(join(home.path, file), typeof content === "string" ? content : JSON.stringify(content));
    }
  }
  chat.handlers["notifications/hooman/channel/permission_request"] = (asked) =>
    chat.decide(asked, "allow_once", asked.meta.session);

  /** Gives the answer, and all that the model was shown on the way. */
  async function ask(user: string, plan?: Plan) {
    const task = model.task(plan);
    await eventually(() => chat.ready);
    chat.say(`Please do ${task}.`, { session: user, user });
    const { text } = await eventually(() => chat.replies.find((reply) => reply.text.includes(`${task}.`)));
    return { task, text, shown: model.shown.get(task) ?? "" };
  }
  const notices = () => chat.replies.filter(({ kind }) => kind === "notice").map(({ text }) => text);
  return { url, nodes, chat, a, b, ask, notices };
}

describe.each(ONE_OF_EACH)("$name", (subject) => {
  // opencode keeps the owner's own sessions in the same database as a conversation's on the host.
  const users = subject.preset === "opencode" ? ["ana"] : ["ana", "olga"];

  test("keeps its files and its own history when its node is killed, and when it returns there", async () => {
    const { url, nodes, chat, a, b, ask, notices } = await twoNodes(subject);
    // What a command printed is in the agent's own history, and never in a recap.
    const step = (n: number) => [
      subject.shell(`echo line-${n} >> notes.txt; expr 7000 + ${n}`),
      subject.shell("cat notes.txt"),
    ];
    await a.start();
    for (const user of users) await ask(user, step(1));
    await allSaved(url);
    await b.start();
    await a.stop("SIGKILL");
    await nodes.holder(chat, a);
    for (const user of users) {
      const { text, shown } = await ask(user, step(2));
      expect(text).toMatch(/line-1\W+n?line-2/);
      expect(shown).toContain("7001");
    }

    await a.start();
    await b.stop();
    await nodes.holder(chat, b);
    for (const user of users) {
      const { text, shown } = await ask(user, step(3));
      expect(text).toMatch(/line-1\W+n?line-2\W+n?line-3/);
      expect(shown).toMatch(/7001.*7002/);
      expect(shown).not.toContain("that you have not seen");
    }
    expect(notices()).toEqual([]);
    expect(await storedText(url)).not.toContain(KEY);
  });
});

test("claude's session is lent only on its last node, and what is done there follows", async () => {
  const { nodes, chat, a, b, ask } = await twoNodes(ONE_OF_EACH[0]);
  // In place of Claude Code at a terminal, which would need a person.
  const program = `#!/bin/sh\nsed -i 's/Done with/Changed at a terminal:/g' ~/.claude/projects/*/"$2".jsonl\n`;
  for (const home of [a, b]) {
    writeFileSync(join(home.path, "claude"), program, { mode: 0o755 });
    home.env.PATH = `${home.path}:${home.env.PATH}`;
  }
  await a.start();
  const { task } = await ask("olga");
  await b.start();
  const [{ conversation }] = await a.json("sessions");
  expect((await b.run("sessions", "open", conversation)).errors).toContain("on the node that last ran it");
  expect(await a.run("sessions", "open", conversation)).toMatchObject({ code: 0 });
  await a.stop("SIGKILL");
  await nodes.holder(chat, a);
  expect((await ask("olga")).shown).toContain(`Changed at a terminal: ${task}`);
});

// Gemini cannot close a session, so the node that it returns to may still hold it as it was.
test.each([ONE_OF_EACH[0], ONE_OF_EACH[2]])(
  "$name loses no history while three conversations take turns at two slots",
  async (subject) => {
    const { a, b, ask, notices } = await twoNodes(subject, { max: 1, timeout: 100 });
    await Promise.all([a.start(), b.start()]);
    await Promise.all(
      ["ana", "bob", "olga"].map(async (user) => {
        const earlier: string[] = [];
        for (let turn = 0; turn < 4; turn++) {
          const { task, shown } = await ask(user);
          for (const each of earlier) expect(shown).toContain(`Done with ${each}.`);
          expect(shown).not.toContain("that you have not seen");
          earlier.push(task);
        }
      }),
    );
    expect(notices()).toEqual([]);
  },
);
