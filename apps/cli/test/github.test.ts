import { expect, test } from "vitest";
import { FakeGitHub } from "../../../packages/channels/github/test/fake-github.ts";
import { CLI, FakeAgent, FakeChannel, Home, startHome, waitFor } from "./harness/index.ts";

test("github: nobody is asked in a thread, even an operator, and an answer that is also sent by tool arrives once", async () => {
  const github = await new FakeGitHub().start();
  const agent = new FakeAgent(async (turn) => {
    const issue = turn.origin.session;
    if (turn.content.endsWith("again")) return "Next.";
    const { isError } = await turn.call("github__change_labels", { issue, add: ["bug"] });
    const text = `Refused: ${isError}`;
    await turn.call("github__add_comment", { issue, text });
    return text;
  });
  const servers = { github: { channel: "github", env: github.env } };
  const home = await startHome({ servers, agent, config: { permissions: { operators: ["github:ada"] } } });
  await waitFor(() => home.log.some(({ msg }) => msg === "ok"));
  const issue = github.open("@hooman label it");
  github.comment(issue, "@hooman again");
  await expect.poll(() => github.answers(issue)).toEqual(["Refused: true", "Next."]);
  expect(issue.labels).toEqual([]);
});

test("github: a route with replyTo posts nothing on the issue unapproved", async () => {
  const [github, chat] = [await new FakeGitHub().start(), new FakeChannel()];
  const agent = new FakeAgent(async (turn) => {
    const { isError } = await turn.call("github__add_comment", {
      issue: turn.origin.session,
      text: "Findings",
    });
    return `Refused: ${isError}`;
  });
  const team = { server: "chat", session: "team" };
  const routes = [{ match: { server: "github" }, replyTo: team, escalateTo: team }];
  const servers = { chat, github: { channel: "github", env: github.env } };
  const home = await startHome({
    servers,
    agent,
    config: { routes, permissions: { operators: ["chat:olga"] } },
  });
  await waitFor(() => home.log.some(({ msg }) => msg === "ok"));
  const issue = github.open("@hooman is this exploitable?");
  await waitFor(() => chat.approvals[0] ?? chat.replies[0]);
  expect(chat.approvals).toMatchObject([{ tool_name: "github__add_comment" }]);
  chat.decide(chat.approvals[0], "deny", "olga");
  expect((await waitFor(() => chat.replies[0])).text).toBe("Refused: true");
  expect(github.answers(issue)).toEqual([]);
});

test("github: why the agent failed is in the log, and on an issue only if that is private", async () => {
  const github = await new FakeGitHub().start();
  const agent = new FakeAgent(() => Promise.reject(new Error("No such deployment at llm.corp.test")));
  const env = { ...github.env, GITHUB_REPOS: "acme/app,acme/billing" };
  const home = await startHome({ servers: { github: { channel: "github", env } }, agent });
  await waitFor(() => home.log.some(({ msg }) => msg === "ok"));
  const issues = ["acme/app", "acme/billing"].map((repo) => github.open("@hooman hi", { repo }));
  await waitFor(() => issues.every((issue) => github.answers(issue)[0]));
  const [open, closed] = issues.map((issue) => github.answers(issue).join());
  expect(open).toMatch(/^Hooman has a notice/);
  expect(open).not.toContain("llm.corp.test");
  expect(closed).toContain("llm.corp.test");
  await waitFor(() => home.log.some(({ msg }) => /acme\/app#1, which is public.*llm.corp.test/.test(msg)));
});

test("github passes hooman channel check", async () => {
  const [github, home] = [await new FakeGitHub().start(), new Home()];
  Object.assign(home.env, github.env);
  const issue = github.open("");
  const server = [process.execPath, CLI, "channel", "github"];
  const check = home.run(
    "channel",
    "check",
    "--json",
    "--wait",
    "20",
    "--session",
    "acme/app#1",
    "--",
    ...server,
  );
  await waitFor(() => github.callsTo(/pulls$/)[0]);
  github.comment(issue, "@hooman hi");
  const { passed, results } = JSON.parse((await check).output);
  expect(
    results.filter(({ outcome, details }) => outcome !== "passed" && !/does not declare/.test(details)),
  ).toEqual([]);
  expect([passed, github.answers(issue).length]).toEqual([true, 1]);
});
