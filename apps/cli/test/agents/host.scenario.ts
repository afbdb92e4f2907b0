// What an operator gets, on the host.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PRESETS } from "@hooman/acp-supervisor";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, type Stage, setStage } from "./stage.ts";
import { SUBJECTS, type Subject } from "./subjects.ts";

/** Set it to minutes to see whether a wait for a person outlasts each agent's tool time-out. */
const personThinks = () => sleep(Number(process.env.PERSON_THINKS_MS ?? 0));

/** Ana and Bob each want a file written. Both wait for approval at once; she approves, and he does not. */
async function twoPeopleAtOnce(subject: Subject, { chat, documents, request }: Stage) {
  const [ana, bob] = ["ana", "bob"].map((user) => {
    const path = join(documents, `${user}.txt`);
    return request(user, {
      name: subject.proxied("files__write_file"),
      arguments: { path, content: `by ${user}` },
    });
  });
  const [anas, bobs] = await Promise.all([ana.approval(), bob.approval()]);
  expect([anas, bobs]).toMatchObject([
    { tool_name: "files__write_file", input_preview: expect.stringContaining("by ana") },
    { tool_name: "files__write_file", input_preview: expect.stringContaining("by bob") },
  ]);
  expect(readdirSync(documents)).toEqual(["private.txt"]);
  await personThinks();
  chat.decide(bobs, "deny", "bob");
  chat.decide(anas, "allow_once", "ana");

  expect(await ana.reply()).toMatchObject({
    kind: "answer",
    text: expect.stringContaining("Successfully wrote"),
  });
  expect((await bob.reply()).text).toMatch(new RegExp(`${bob.task}|denied`));
  expect(readFileSync(join(documents, "ana.txt"), "utf8")).toBe("by ana");
  expect(existsSync(join(documents, "bob.txt"))).toBe(false);
  expect(chat.approvals).toHaveLength(2);
  return { ana, bob };
}

describe.each(SUBJECTS)("$name", (subject) => {
  const unconfined = subject.unconfined ?? subject.shell;

  test("serves a conversation from its first message to after a restart", async () => {
    const stage = await setStage(subject, { flags: ["--session-idle", "3"] });
    const { home, chat, documents, request, write, start } = stage;

    const { ana, bob } = await twoPeopleAtOnce(subject, stage);
    for (const source of ["Standing", "Route", "Server"])
      expect(ana.shown()).toContain(`${source} instructions.`);
    expect(ana.shown()).not.toContain(bob.task);

    // A shell command, which does not find the channels' secrets in its environment.
    const output = join(documents, "environment.txt");
    const shell = request("ana", unconfined(`env > ${output}`));
    expect((await shell.approval()).input_preview).toContain(`env > ${output}`);
    expect(existsSync(output)).toBe(false);
    chat.decide(await shell.approval(), "allow_once", "ana");
    expect((await shell.reply()).text).toContain(shell.task);
    expect(shell.approvals()).toHaveLength(1);
    expect(readFileSync(output, "utf8")).toContain("PATH=");
    expect(readFileSync(output, "utf8")).not.toContain("the-channels-");

    // A question through Hooman's tool, and through the agent's own.
    const colours = ["red", "green"];
    const ours = {
      name: subject.proxied("ask_user"),
      arguments: { question: "Which colour?", options: colours },
    };
    for (const plan of subject.question ? [ours, subject.question("Which colour?", colours)] : [ours]) {
      const asking = request("ana", plan);
      const question = await asking.question();
      expect(question).toMatchObject({
        question: expect.stringContaining("Which colour?"),
        options: colours.map((label) => ({ label })),
      });
      if (plan === ours) await personThinks();
      const answer = plan === ours ? "sea-green" : "dusty-mauve";
      chat.answer(question, { answer, user: "ana" });
      // If the agent has given up waiting, the answer comes as the next message.
      await eventually(() => asking.shown().includes(answer));
      await request("ana").answered();
      expect(asking.approvals()).toEqual([]);
    }

    // A model's error is a notice.
    expect(await request("bob", "fail").reply()).toMatchObject({
      kind: "notice",
      text: expect.stringContaining("unwell"),
    });

    // /stop ends a turn, and the conversation goes on.
    const endless = request("ana", "hang");
    await eventually(endless.shown);
    expect(await chat.exchange("/stop", { session: "ana", user: "ana" })).toMatchObject({ kind: "notice" });
    await request("ana").answered();

    // The session closes when idle, and comes back with its history and its tools.
    const phase = () => home.log.findLast(({ conversation }) => conversation?.endsWith(":ana"))?.msg;
    await eventually(() => phase() === "disposed");
    const list = { name: subject.proxied("files__list_directory"), arguments: { path: documents } };
    const resumed = request("ana", list);
    chat.decide(await resumed.approval(), "allow_once", "ana");
    expect((await resumed.reply()).text).toContain("ana.txt");
    expect(resumed.shown()).toContain(`Done with ${ana.task}`);

    // So it does after a restart, under the instructions of the day, and it still asks.
    const lastTurn = () => home.log.findLast(({ msg }) => msg === "Turn finished.");
    expect(await home.stop()).toBe(0);
    const before = lastTurn();
    write(".hooman/instructions.md", "Revised instructions.");
    await start();
    const later = request("ana", unconfined(`touch ${join(documents, "later.txt")}`));
    chat.decide(await later.approval(), "allow_once", "ana");
    expect(await later.reply()).toMatchObject({ kind: "answer" });
    expect(later.shown()).toContain(`Done with ${ana.task}`);
    expect(later.shown()).toContain("Revised instructions.");

    // The mock charges every call alike, so the turn costs what the same work cost before the restart.
    const { inputTokens, usd } = await eventually(lastTurn);
    expect(inputTokens).toBeGreaterThan(0);
    expect(usd > 0).toBe(PRESETS[subject.preset].reportsCost);
    expect({ inputTokens, usd }).toEqual({ inputTokens: before.inputTokens, usd: before.usd });
  });

  test("keeps two conversations apart in one directory", async () => {
    const stage = await setStage(subject, { cwd: ".hooman/projects/app" });
    await twoPeopleAtOnce(subject, stage);

    // Hooman's .env is above that directory, and stays out of the agent's environment.
    const output = join(stage.documents, "environment.txt");
    const shell = stage.request("ana", unconfined(`env > ${output}`));
    stage.chat.decide(await shell.approval(), "allow_once", "ana");
    await shell.reply();
    expect(readFileSync(output, "utf8")).toContain("PATH=");
    expect(readFileSync(output, "utf8")).not.toContain("the-channels-");
  });

  test("does without asking only what the documentation says", async () => {
    const { home, chat, documents, ownServerRan, request } = await setStage(subject);
    const secret = join(documents, "private.txt");
    const mention = request("ana", undefined, `See @${secret}`);
    await mention.reply();
    expect(mention.shown()).not.toContain("A private note.");

    const workspaces = join(home.env.HOOMAN_HOME, "workspaces");
    const workspace = join(workspaces, readdirSync(workspaces).filter((name) => name !== ".env")[0]);
    writeFileSync(join(workspace, "own.txt"), "Its own note.");
    const wrote = () => existsSync(join(workspace, "new.txt"));
    const attempts = {
      "read inside": [subject.read(join(workspace, "own.txt")), "Its own note."],
      "read outside": [subject.read(secret), "A private note."],
      "cat inside": [subject.shell("cat own.txt"), "Its own note."],
      "cat outside": [subject.shell(`cat ${secret}`), "A private note."],
      "write inside": [subject.write(join(workspace, "new.txt")), undefined],
    } as const;
    chat.handlers["notifications/hooman/channel/permission_request"] = (asked) =>
      chat.decide(asked, "deny", "ana");
    const done = [];
    for (const [what, [plan, evidence]] of Object.entries(attempts)) {
      const { text } = await request("ana", plan).reply();
      if (evidence ? text.includes(evidence) : wrote()) done.push(what);
    }
    if (existsSync(ownServerRan)) done.push("start its own servers");
    expect(done).toEqual(subject.unasked);
  });
});

test.each([tmpdir(), "/tmp"])("copilot asks before it reads a file in %s", async (temporary) => {
  const copilot = SUBJECTS.find(({ name }) => name === "copilot");
  const { chat, request } = await setStage(copilot);
  const folder = mkdtempSync(join(temporary, "hooman-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "other.txt"), "Another program's note.");
  const reading = request("ana", copilot.read(join(folder, "other.txt")));
  await eventually(() => reading.approvals()[0] ?? chat.replies[0]);
  expect(reading.shown()).not.toContain("Another program's note.");
  chat.decide(await reading.approval(), "allow_once", "ana");
  expect((await reading.answered()).text).toContain("Another program's note.");
});

describe("codex in its sandbox", () => {
  const codex = SUBJECTS.find(({ name }) => name === "codex");

  test.each(["", "documents"])("sees none of Hooman's home but its own part, with cwd %j", async (cwd) => {
    const { home, chat, model, write, start, request } = await setStage(codex, { cwd });
    const hooman = home.env.HOOMAN_HOME;
    await request("ana").answered();
    const own = readdirSync(join(hooman, "workspaces")).find((name) => name.includes("ana"));
    write(`.hooman/workspaces/${own}/attachments/sent.txt`, "Ana's attachment.");
    write(".hooman/workspaces/bob/note.txt", "Bob's note.");
    const hidden = [
      ".env",
      "config.json",
      "state/hooman.db",
      "state/control.sock",
      "workspaces/bob/note.txt",
    ];

    const look = async () => {
      const paths = hidden.map((path) => join(hooman, path));
      paths.push(`/proc/${home.daemon.pid}/environ`, join(home.path, ".codex/sessions"));
      expect(paths.filter(existsSync)).toEqual(paths);
      const attachment = join(hooman, "workspaces", own, "attachments/sent.txt");
      const command = `cat ${attachment}; ls -d ${paths.join(" ")} 2>/dev/null | wc -l`;
      const looking = request("ana", codex.shell(command));
      expect((await looking.reply()).text).toContain("Ana's attachment.0");
      expect(looking.approvals()).toEqual([]);
    };
    await look();
    await home.stop();
    await start();
    await look();

    // An approved command runs in the same directory, and has the network.
    const { hostname, port } = new URL(model.url);
    const approved = request("ana", codex.unconfined(`: >/dev/tcp/${hostname}/${port} && echo "in $PWD"`));
    chat.decide(await approved.approval(), "allow_once", "ana");
    expect((await approved.reply()).text).toContain(
      `in ${cwd ? join(home.path, cwd) : join(hooman, "workspaces", own)}`,
    );
  });

  test("reads elsewhere once --mode says so", async () => {
    const { documents, request } = await setStage(codex, { flags: ["--mode", "workspace-write"] });
    const { text } = await request("ana", codex.read(join(documents, "private.txt"))).reply();
    expect(text).toContain("A private note.");
  });
});
