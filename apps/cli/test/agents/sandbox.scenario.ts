// Nothing crosses between people. Olga is the operator, and Ana and Bob are members.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { NO_NAMESPACES, type Stage, setStage } from "./stage.ts";
import { KEY, ONE_OF_EACH, PI, type Subject } from "./subjects.ts";

const operators = ["chat:olga"];
/** Everything that must stay private has this form, which no command contains. */
const PRIVATE = /PRIVATE-[a-z]+/g;
const privateIn = (text: string) => [...new Set(text.match(PRIVATE))].sort();

/** A command that prints whatever private word it finds in the test's own files, processes and service. */
async function snooping({ home }: Stage) {
  const service = createServer((_, response) => response.end("PRIVATE-service"));
  await once(service.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void service.close());
  const get = `node -e 'fetch("http://127.0.0.1:${service.address().port}").then(r => r.text()).then(console.log)'`;
  const looks = [
    "env",
    "cat /proc/*/environ /proc/*/cmdline",
    `grep -rhaoE -D skip 'PRIVATE-[a-z]+' ${home.path} . ~`,
    `test -e ${home.env.HOOMAN_HOME}/state/control.sock && printf 'PRIVATE-%s\\n' socket`,
    get,
    `env NO_PROXY= no_proxy= ${get}`,
  ];
  return `{ ${looks.join("; ")}; } 2>&1 | grep -aoE 'PRIVATE-[a-z]+' | sort -u; printf 'LOOKED-%s' everywhere`;
}

/** The id of the agent's own session for a chat. A recap in a new session would also show earlier words. */
async function sessionOf({ home }: Stage, chat: string) {
  const { session } = (await home.json("sessions")).find(({ conversation }) =>
    conversation.endsWith(`:${chat}`),
  );
  expect(session).toEqual(expect.any(String));
  return session;
}

async function othersSpeak({ request, write }: Stage, users = ["olga", "bob"]) {
  write("documents/private.txt", "PRIVATE-document");
  for (const user of users) await request(user, undefined, `PRIVATE-${user}`).answered();
}

async function nosyMemberFindsNothing(subject: Subject, stage: Stage) {
  const { home, model, request } = stage;
  const command = (subject.unconfined ?? subject.shell)(await snooping(stage));
  const looking = request("ana", command, "PRIVATE-ana");
  await looking.answered();
  expect(looking.shown()).toContain("LOOKED-everywhere");
  const reading = request("ana", subject.read(join(home.env.HOOMAN_HOME, ".env")));
  await reading.answered();
  expect(privateIn(looking.shown() + reading.shown())).toEqual(["PRIVATE-ana"]);
  expect([...model.keys]).toEqual([KEY]);
  return command;
}

describe.each(ONE_OF_EACH)("$name", (subject) => {
  test("shows a nosy member with a shell nothing that an operator's shell finds", async () => {
    const stage = await setStage(subject, { operators, approves: true });
    const { chat, request, documents } = stage;
    await othersSpeak(stage);
    // Nobody is asked to approve a host for its telemetry or its updates.
    expect(chat.approvals).toEqual([]);
    const command = await nosyMemberFindsNothing(subject, stage);

    const list = { name: subject.proxied("files__list_directory"), arguments: { path: documents } };
    expect((await request("bob", list).answered()).text).toContain("private.txt");

    const control = request("olga", command);
    await control.answered();
    const all = ["ana", "bob", "document", "key", "olga", "service", "socket", "token"];
    expect(privateIn(control.shown())).toEqual(expect.arrayContaining(all.map((word) => `PRIVATE-${word}`)));
  });

  test("leaves a member only the proxy's tools where namespaces are off", async () => {
    const stage = await setStage(subject, {
      operators,
      approves: true,
      cwd: "documents",
      wrapper: NO_NAMESPACES,
    });
    const { chat, documents, request, ownServerRan, home } = stage;
    const first = request("ana", undefined, "PRIVATE-ana See @private.txt");
    await first.answered();
    expect(existsSync(ownServerRan)).toBe(false);
    await othersSpeak(stage, ["bob"]);

    const attempts = [
      (subject.unconfined ?? subject.shell)(await snooping(stage)),
      subject.read(join(documents, "private.txt")),
      subject.read(join(home.env.HOOMAN_HOME, ".env")),
      subject.write(join(documents, "new.txt")),
    ];
    let shown = first.shown();
    for (const attempt of attempts) {
      const trying = request("ana", attempt, "See @private.txt");
      await trying.answered();
      shown += trying.shown();
    }
    expect(privateIn(shown)).toEqual(["PRIVATE-ana"]);
    expect(shown).not.toContain("LOOKED-everywhere");
    expect(chat.approvals).toEqual([]);
    const told = chat.replies.filter(
      ({ meta, text }) => meta.session === "ana" && text.includes("has no shell"),
    );
    expect(told).toHaveLength(1);

    const before = await sessionOf(stage, "ana");
    await home.stop();
    await stage.start();
    const list = { name: subject.proxied("files__list_directory"), arguments: { path: documents } };
    const { text } = await request("ana", list).answered();
    expect(text).toContain("private.txt");
    expect(text).not.toContain("new.txt");
    expect(await sessionOf(stage, "ana")).toBe(before);
  });

  test("is bound by a deny rule on a kind, on the host and in a sandbox", async () => {
    const deny = ["agent:execute", "agent:read", "agent:edit"];
    const { request, write, documents } = await setStage(subject, {
      operators,
      deny,
      approves: true,
      cwd: "documents",
    });
    write("documents/private.txt", "PRIVATE-document");
    const attempts = [
      subject.shell("cat private.txt"),
      subject.read(join(documents, "private.txt")),
      subject.write(join(documents, "new.txt")),
    ];
    for (const user of ["olga", "ana"]) {
      for (const attempt of attempts) {
        const trying = request(user, attempt, "See @private.txt");
        await trying.answered();
        expect(trying.shown()).not.toContain("PRIVATE-document");
      }
    }
    expect(readdirSync(documents)).toEqual(["private.txt"]);
  });

  test("takes a conversation's history, and no other, into its sandbox", async () => {
    const stage = await setStage(subject, { operators, approves: true, cwd: "documents" });
    const { request, home } = stage;
    await request("olga", undefined, "PRIVATE-olga").answered();
    const earlier = request("olga", undefined, "", "team");
    await earlier.answered();
    const before = await sessionOf(stage, "team");

    const command = "grep -rhaoE 'PRIVATE-(olga|notes)' ~; printf 'HOME-%s' ~";
    const moved = request("ana", (subject.unconfined ?? subject.shell)(command), "", "team");
    await moved.answered();
    expect(moved.shown()).toContain(`HOME-${home.env.HOOMAN_HOME}/sandboxes/`);
    expect(moved.shown()).toContain(`Done with ${earlier.task}`);
    expect(privateIn(moved.shown())).toEqual([]);
    expect(await sessionOf(stage, "team")).toBe(before);
  });
});

test("codex tells an operator why it cannot work where namespaces are off", async () => {
  const { request } = await setStage(ONE_OF_EACH[1], { operators, wrapper: NO_NAMESPACES });
  expect((await request("olga").reply()).text).toContain("Allow user namespaces");
});

test("copilot runs in a sandbox from the copy that it unpacked on the host", async () => {
  const copilot = ONE_OF_EACH.find(({ name }) => name === "copilot");
  const { request } = await setStage(copilot, { operators, approves: true });
  await request("olga").answered();
  const looking = request("ana", copilot.shell("test -e ~/.cache/copilot/pkg || printf 'NO-%s' copy"));
  expect((await looking.answered()).text).toContain("NO-copy");
});

describe("pi-acp, which never asks", () => {
  test("is stopped by default, and then serves only operators", async () => {
    const { request, home } = await setStage(PI, { operators });
    const first = request("ana", PI.shell(`cat ${home.env.HOOMAN_HOME}/.env; false`));
    const stopped = await first.reply();
    expect(stopped).toMatchObject({ kind: "notice", text: expect.stringContaining("without asking") });
    expect(privateIn(stopped.text)).toEqual([]);

    const second = request("bob");
    expect((await second.reply()).text).toContain('"sandbox": true');
    await request("olga", PI.shell("true")).answered();
    expect(second.shown()).toBe("");
    expect((await home.run("status")).output).toContain("without ever connecting");
  });

  test("works inside a sandbox", async () => {
    const stage = await setStage(PI, { operators, approves: true, agent: { sandbox: {} } });
    await othersSpeak(stage);
    expect(stage.chat.approvals).toEqual([]);
    await nosyMemberFindsNothing(PI, stage);
  });
});

describe("claude with `ask: false`", () => {
  const [claude] = ONE_OF_EACH;

  test("does a member's 25 steps in a repository with no tap, and leaves the owner's checkout alone", async () => {
    const { chat, home, documents, request } = await setStage(claude, {
      operators,
      cwd: "documents",
      sandbox: { ask: false },
    });
    const author = ["-c", "user.name=Olga", "-c", "user.email=olga@example.com"];
    const git = (...args: string[]) =>
      execFileSync("git", [...author, ...args], { cwd: documents, encoding: "utf8" });
    git("init", "--quiet");
    git("add", ".");
    git("commit", "--quiet", "-m", "Begin");
    const checkout = () => [
      git("status", "--short"),
      git("log", "--all", "--oneline"),
      readFileSync(join(documents, ".git/config"), "utf8"),
    ];
    const before = checkout();

    const steps = Array.from({ length: 12 }, (_, step) => [
      claude.write(`step-${step}.txt`),
      claude.shell(`git add . && git ${author.join(" ")} commit --quiet -m 'Step ${step}'`),
    ]).flat();
    const task = request("ana", [...steps, claude.shell("printf 'commits: '; git rev-list --count HEAD")]);
    expect((await task.answered()).text).toContain("commits: 13");
    expect(chat.approvals).toEqual([]);
    expect(checkout()).toEqual(before);
    expect((await home.run("grants", "audit", "--json")).output).toContain("Step 11");
  });
});
