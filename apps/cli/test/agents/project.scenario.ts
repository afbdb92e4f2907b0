import { execFile, execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { ANN, FakeTelegram, FORUM } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { Home } from "../harness/index.ts";
import { Model } from "./model.ts";
import { eventually, setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

const bash = (command: string, more = {}) => ({ name: "Bash", arguments: { command, ...more } });
const untilThereIs = (file: string) => `until [ -e .git/${file} ]; do sleep 0.1; done`;

/** Makes `app` a repository, and gives a way to run git there. */
function commitAll(home: Home, app: string) {
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", app, "-c", "user.name=Ann", "-c", "user.email=ann@example.com", ...args], {
      env: home.env,
      encoding: "utf8",
    }).trim();
  for (const command of ["init -q -b main", "add .", "commit -qm First"]) git(...command.split(" "));
  return git;
}

/** Real Claude behind the Telegram fake, with the project `app`. */
async function setUp(config: object) {
  expect(Object.keys(networkInterfaces()), "Run this as `pnpm test:agents`").toEqual(["lo"]);
  const [model, telegram, home] = [await new Model().start(), await FakeTelegram.start(), new Home()];
  onTestFinished(() => model.stop());
  onTestFailed(() =>
    console.error(
      home.daemon.output.slice(-4000),
      telegram.sent.map(({ text }) => text),
    ),
  );
  Object.assign(home.env, {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "dummy-key-for-tests",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    HOOMAN_HOME: join(home.path, ".hooman"),
  });
  const app = join(home.path, "app");
  for (const folder of [".hooman", "app/.claude/commands"])
    mkdirSync(join(home.path, folder), { recursive: true });
  await home.write("app/README.md", "The app.\n");
  await home.write("app/.claude/commands/triage.md", "Triage by the house rules: $ARGUMENTS\n");
  const git = commitAll(home, app);
  await home.write(".hooman/mcp.json", {
    mcpServers: { telegram: { channel: "telegram", env: telegram.env } },
  });
  await home.write(".hooman/config.json", {
    agent: "claude",
    projects: { app },
    daemon: { shutdownGrace: 0 },
    ...config,
  });
  await home.start(["--debug"]);

  /** Ann's side of a forum's topic, or of her private chat. */
  function chat(topic?: number) {
    const posts = () => telegram.sent.filter(({ message_thread_id }) => message_thread_id === topic);
    const say = (text: string) =>
      telegram.write(topic ? `@test_bot ${text}` : text, topic && { chat: FORUM, topic });
    const posted = (text: string, from = 0) =>
      eventually(() =>
        posts()
          .slice(from)
          .find((post) => post.text?.includes(text)),
      );
    const requests = () => posts().filter(({ buttons }) => buttons?.some(({ text }) => /allow/i.test(text)));
    async function tap(index: number, label: RegExp) {
      const request = await eventually(() => requests()[index]);
      const { text } = request;
      telegram.press(request, request.buttons.find((button) => label.test(button.text)).text);
      return text;
    }
    function ask(text: string, answer: string) {
      const from = posts().length;
      say(text);
      return posted(answer, from);
    }
    return { say, ask, posts, posted, requests, tap };
  }
  const checkoutWith = (file: string) =>
    eventually(() => globSync(join(home.path, ".hooman/**/app-*", file)).map(dirname)[0]);
  return { model, home, app, git, chat, checkoutWith };
}

const asOperator = { permissions: { operators: [`telegram:${ANN.id}`] } };
const asMember = { routes: [{ match: { server: "telegram" }, projects: ["app"] }] };

test.for([
  ["on the host", asOperator],
  ["in a sandbox", asMember],
])("claude does a long task in a project from a phone, %s", async ([, config]) => {
  const { model, git, chat, checkoutWith } = await setUp(config);
  const [topic, other] = [chat(10), chat(20)];
  for (const each of [topic, other]) await each.ask("/project app", "its own checkout");

  const steps = (from: number, to: number, tool: string) =>
    Array.from({ length: to - from + 1 }, (_, index) =>
      bash(`seq -f '${tool} %g' 40 > step-${from + index}.txt`),
    );
  const built = model.task();
  const task = model.task([
    ...steps(1, 11, "npm"),
    bash(`touch step-12.txt; ${untilThereIs("go")}`),
    ...steps(13, 25, "npm"),
  ]);
  const correction = model.task([
    // Claude gives the model the correction together with the result of the step that was running.
    bash("true"),
    ...steps(13, 23, "pnpm"),
    bash("git add . && git commit -qm 'Add the steps' && echo later > notes.txt"),
    bash(untilThereIs("built"), { run_in_background: true, description: `Build for ${built}` }),
  ]);
  topic.say(`Please do ${task}.`);
  await topic.tap(0, /this task/i);
  const checkout = await checkoutWith("step-12.txt");

  // Half way, another topic changes its own branch in the same project.
  const aside = model.task(bash("git switch -qc aside && echo other > other.txt && ls"));
  other.say(`Please do ${aside}.`);
  await other.tap(0, /this task/i);
  expect((await other.posted(`Done with ${aside}`)).text).not.toContain("step-");

  topic.say(`No, use pnpm: ${correction}.`);
  // Once it no longer waits, it has joined the running turn.
  while ((await topic.ask("/status", "Working, for")).text.includes("waiting"));
  writeFileSync(join(checkout, ".git/go"), "");
  await topic.posted(`Done with ${correction}`);
  expect(readFileSync(join(checkout, "step-23.txt"), "utf8")).toMatch(/^pnpm 1\n/);
  expect(existsSync(join(checkout, "step-25.txt"))).toBe(false);
  expect(topic.requests()).toHaveLength(1);

  writeFileSync(join(checkout, ".git/built"), "");
  await topic.posted(`Done with ${built}`);

  await topic.ask("/diff", "24 files changed");
  const { document } = await eventually(() => topic.posts().find((post) => post.document));
  expect(String(document.bytes)).toMatch(/\+later\n.*\+pnpm 40\n/s);
  expect((await other.ask("/diff", "1 file changed")).text).toContain("+other");

  const publishing = model.task({ name: "mcp__hooman__publish_branch", arguments: { name: "steps" } });
  topic.say(`Please do ${publishing}.`);
  expect(await topic.tap(1, /^allow( once)?$/i)).toMatch(/hooman\/steps.*Add the steps.*23 files changed/s);
  await topic.posted("Published");
  expect(git("log", "--format=%s", "hooman/steps")).toBe("Add the steps\nFirst");
  expect(git("status", "--short", "--branch")).toBe("## main");
  expect(topic.requests()).toHaveLength(2);
});

test("claude takes its own commands, a mode and an earlier session from a chat", async () => {
  const agent = { preset: "claude", modes: ["acceptEdits"] };
  const { model, chat, checkoutWith } = await setUp({ ...asOperator, agent });
  const { ask, requests } = chat();
  await ask("/project app", "its own checkout");
  const first = model.task();
  await ask(`/triage ${first}`, `Done with ${first}`);
  expect(model.shown.get(first)).toContain(`Triage by the house rules: ${first}`);
  const { text } = await ask("/config", "There is no command");
  expect(text).toContain("/compact");
  expect(text).not.toMatch(/\/(mcp|plugin|login|remote-control)(,|$)/);

  await ask("/mode bypassPermissions", "Only an operator");
  await ask("/mode acceptEdits", "ends when anyone else writes");
  const file_path = join(await checkoutWith("README.md"), "new.txt");
  const edit = model.task({ name: "Write", arguments: { file_path, content: "new" } });
  await ask(`Please do ${edit}.`, `Done with ${edit}`);
  expect([existsSync(file_path), requests()]).toEqual([true, []]);

  const [second, third] = [model.task(), model.task()];
  await ask(`/new Please do ${second}.`, `Done with ${second}`);
  expect(model.shown.get(second)).not.toContain("house rules: task");
  await ask("/resume 2", "continues");
  await ask(`Please do ${third}.`, `Done with ${third}`);
  expect(model.shown.get(third)).toContain(`house rules: ${first}`);
  await ask("/compact", "");
});

test("claude's session goes from the laptop to the phone, to its own program and back", async () => {
  const { model, home, app, chat } = await setUp(asOperator);
  const modules = join(
    realpathSync(execFileSync("which", ["claude-agent-acp"], { encoding: "utf8" }).trim()).replace(
      /node_modules.*/,
      "node_modules",
    ),
  );
  const [claude] = globSync(join(modules, `**/claude-agent-sdk-linux-${process.arch}/claude`));
  const [onLaptop, onPhone, atTerminal, joined, back] = Array.from({ length: 5 }, () => model.task());
  const began = promisify(execFile)(claude, ["-p", `Please do ${onLaptop}.`], { cwd: app, env: home.env });
  began.child.stdin.end();
  await began;

  const { ask } = chat();
  await ask("/sessions", "on this computer");
  await ask("/resume 1", "continues");
  await ask(`Please do ${onPhone}.`, `Done with ${onPhone}`);
  expect(model.shown.get(onPhone)).toContain(onLaptop);

  // There is no terminal here, so the program is given its one prompt as a flag.
  mkdirSync(join(home.path, "bin"));
  const script = `#!/bin/sh\nexec ${claude} "$@" -p "Please do ${atTerminal}."\n`;
  writeFileSync(join(home.path, "bin/claude"), script, { mode: 0o755 });
  home.env.PATH += `:${join(home.path, "bin")}`;
  expect(await home.run("sessions", "open", `telegram:${ANN.id}`)).toMatchObject({ code: 0 });
  expect(model.shown.get(atTerminal)).toContain(onPhone);

  const terminal = home.spawn(["chat", "--join", `telegram:${ANN.id}`]);
  terminal.stdin.end(`Please do ${joined}.\n`);
  await terminal.ended;
  expect(terminal.output).toContain(`Done with ${joined}`);
  await ask(`Please do ${back}.`, `Done with ${back}`);
  for (const task of [onLaptop, atTerminal, joined]) expect(model.shown.get(back)).toContain(task);
});

test.for(ONE_OF_EACH)(
  "$name works in a checkout on the host and in a sandbox, and answers in another mode",
  async (subject) => {
    const { home, chat, write, start, request } = await setStage(subject, { approves: true });
    write("app/README.md", "The app.\n");
    const app = join(home.path, "app");
    commitAll(home, app);
    const config = JSON.parse(readFileSync(join(home.path, ".hooman/config.json"), "utf8"));
    await home.stop();
    write(".hooman/config.json", { ...config, projects: { app }, routes: [{ project: "app" }] });
    await start();
    for (const user of ["ana", "eve"]) {
      const ask = (text: string) => {
        const before = chat.replies.length;
        chat.say(text, { session: user, user });
        return eventually(() => chat.replies[before]?.text);
      };
      await request(user, subject.shell(`echo ${user} > new.txt`)).answered();
      expect(await ask("/diff")).toMatch(new RegExp(`^.1 file changed.*\\+${user}\\n`, "s"));
      expect(await ask("/sessions")).toMatch(/^1\. .*current\)\n\n/);
      expect(await ask("/help")).not.toMatch(/`\/(config|mcp|login|logout|memory|skills|extensions)`/);
      await ask("/mode plan");
      await request(user).answered();
    }
  },
);
