import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { EVE, FakeGitHub } from "../../../../packages/channels/github/test/fake-github.ts";
import { FakeSlack } from "../../../../packages/channels/slack/test/fake-slack.ts";
import { Home } from "../harness/index.ts";
import { Model } from "./model.ts";
import { eventually } from "./stage.ts";

const bash = (command: string) => ({ name: "Bash", arguments: { command } });
const tool = (name: string, input: object) => ({ name: `mcp__hooman__${name}`, arguments: input });

/** Real Claude, set up as the manual says, on a repository whose test fails. */
async function setUp() {
  expect(Object.keys(networkInterfaces()), "Run this as `pnpm test:agents`").toEqual(["lo"]);
  const [model, github, slack] = [
    await new Model().start(),
    await new FakeGitHub().start(),
    await new FakeSlack().start(),
  ];
  const home = new Home();
  onTestFinished(() => model.stop());
  onTestFailed(() => console.error(home.daemon.output.slice(-4000), slack.posts));
  Object.assign(home.env, {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "dummy-key-for-tests",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    HOOMAN_HOME: join(home.path, ".hooman"),
  });
  const sh = (script: string) =>
    execFileSync(
      "sh",
      ["-ec", `git() { command git -c user.name=Ann -c user.email=ann@example.com "$@"; }\n${script}`],
      {
        cwd: home.path,
        env: home.env,
        encoding: "utf8",
        stdio: "pipe",
      },
    ).trim();
  mkdirSync(join(home.path, ".hooman"));
  sh(`git init -q --bare -b main acme/app.git && git init -q -b main app && cd app
    echo 'echo $(($1 - $2))' > add.sh && echo '[ "$(sh add.sh 2 3)" = 5 ] && echo PASSED || echo FAILED' > test.sh
    git add . && git commit -qm First && git remote add origin ../acme/app.git && git push -q origin main`);
  await home.write(".hooman/mcp.json", {
    mcpServers: {
      github: { channel: "github", env: { ...github.env, GITHUB_POLL_SECONDS: "0.3" } },
      slack: { channel: "slack", env: slack.env },
    },
  });
  await home.write(".hooman/config.json", {
    agent: "claude",
    projects: { app: join(home.path, "app") },
    routes: [
      {
        match: { server: "github", session: "acme/app#*" },
        project: "app",
        sandbox: { ask: false },
        tools: ["github__*", "publish_branch"],
        escalateTo: { server: "slack", session: "COPS" },
      },
    ],
    permissions: { allow: ["github__get_*", "github__open_pull_request"], operators: ["slack:UBOB"] },
    daemon: { shutdownGrace: 0 },
  });
  await home.start(["--debug"]);
  await eventually(() => home.log.filter(({ msg }) => msg === "ok").length >= 2);
  return { model, github, slack, home, sh };
}

test("claude is mentioned on an issue, fixes it in a sandbox, and opens a pull request after one approval in Slack", async () => {
  const { model, github, slack, home, sh } = await setUp();
  const pullRequest = {
    repository: "acme/app",
    branch: "hooman/add",
    title: "Add, not subtract",
    text: "Tested.",
    closes: [1],
  };
  const task = model.task([
    tool("github__get_issue", { issue: "acme/app#1" }),
    bash(`echo "before: $(sh test.sh), home: $(ls ${home.path}/.hooman/mcp.json 2>/dev/null | wc -l)"`),
    bash(`sed -i 's/ - / + /' add.sh && echo "after: $(sh test.sh)" && git commit -qam 'Add, not subtract'`),
    tool("publish_branch", { name: "add", push: true }),
    tool("github__open_pull_request", pullRequest),
  ]);
  const issue = github.open("2 and 3 make -1.", { by: EVE });
  github.comment(issue, `@hooman please do ${task}.`);

  const prompt = await eventually(() => slack.posts[0]);
  expect(prompt.channel).toBe("COPS");
  expect(prompt.shown).toMatch(/hooman\/add.*Add, not subtract.*add\.sh/s);
  expect(model.shown.get(task)).toMatch(/2 and 3 make -1.*before: FAILED, home: 0.*after: PASSED/s);
  expect([github.answers(issue), sh("git -C acme/app.git branch")]).toEqual([[], "* main"]);
  github.repos["acme/app"].branches.push("hooman/add");
  slack.tap(prompt, /^Allow/, "UBOB");

  expect(await eventually(() => github.answers(issue)[0])).toMatch(/^Done with task-1.*acme\/app\/pull\/2/);
  expect(github.asPull(github.repos["acme/app"].issues[1])).toMatchObject({
    user: { login: "hooman" },
    body: "Tested.\n\nCloses #1",
    head: { ref: "hooman/add" },
    base: { ref: "main" },
  });
  expect(sh("git clone -qb hooman/add acme/app.git check && cd check && sh test.sh")).toBe("PASSED");
  expect([slack.posts.length, github.answers(issue).length]).toEqual([1, 1]);
});

test("claude works at the head of a fork's pull request, and keeps its work and history when that moves", async () => {
  const { model, github, slack, sh } = await setUp();
  const push = (file: string) =>
    sh(`[ -e fork ] || git clone -q acme/app.git fork; cd fork; touch ${file}; git add .; git commit -qm ${file}
      git push -q origin HEAD:refs/pull/1/head; git rev-parse HEAD`);
  const pull = github.openPull("", { by: EVE, fork: "eve/app", sha: push("theirs-1") });
  const [first, second] = [model.task(bash("touch mine; echo *")), model.task(bash("echo *"))];
  github.commentOnCode(pull, `@hooman please do ${first}.`);
  const answer = (index: number) => eventually(() => github.answers(pull, "reviewComments")[index]);
  expect(await answer(0)).toContain("add.sh mine test.sh theirs-1");

  github.dataOf(pull).pull.head.sha = push("theirs-2");
  github.commentOnCode(pull, `@hooman please do ${second}.`);
  expect(await answer(1)).toContain("add.sh mine test.sh theirs-1 theirs-2");
  expect(model.shown.get(second)).toContain(`Done with ${first}`);
  expect([slack.posts, github.answers(pull)]).toEqual([[], []]);
});
