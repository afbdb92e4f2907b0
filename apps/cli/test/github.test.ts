import { expect, test } from "vitest";
import { FakeGitHub } from "../../../packages/channels/github/test/fake-github.ts";
import { CLI, FakeAgent, Home, startHome, waitFor } from "./harness/index.ts";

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
