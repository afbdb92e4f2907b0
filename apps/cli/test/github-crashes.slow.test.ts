import { expect, test } from "vitest";
import { FakeGitHub } from "../../../packages/channels/github/test/fake-github.ts";
import { FakeAgent, forever, startHome, waitFor } from "./harness/index.ts";
import { victimsOn } from "./harness/victims.ts";

const VICTIMS = victimsOn("github");

/** Each is a point on a message's way: the request that marks it, and how many such have gone through by then. */
const STEPS = {
  "found by a poll": { request: "GET .*/N/comments$" },
  "its sender being looked up": { request: "GET .*/ada/permission$" },
  "brought by a webhook, not yet stored": { request: "GET .*/ada/permission$", webhook: true },
  "stored, but not yet sent on": { request: "GET .*/issues/N$", webhook: true },
  "in its turn": {},
  "about to be answered": { request: "POST .*/N/comments$" },
  "answered, but not yet noted": { request: "POST .*/N/comments$", takesEffect: true },
  "half answered": { request: "POST .*/N/comments$", passed: 1 },
  "all answered, but not yet noted": { request: "POST .*/N/comments$", passed: 1, takesEffect: true },
};

test.each(Object.keys(VICTIMS))(
  "killing the %s at any step loses no message, and repeats no comment",
  { timeout: 400_000 },
  async (victim) => {
    const github = await new FakeGitHub().start();
    let inTurn: (() => Promise<unknown>) | undefined;
    const agent = new FakeAgent(async ({ content }) => {
      await inTurn?.();
      const halves = ["first", "second"].map((half) => `${half} half of ${content.split(" ").at(-1)}`);
      return halves.map((half) => `${half} ${"x".repeat(40_000)}`).join("\n\n");
    });
    const env = { ...github.webhooks, GITHUB_POLL_SECONDS: "0.3" };
    const home = await startHome({ servers: { github: { channel: "github", env } }, agent });
    const issues = Object.keys(STEPS).map(() => github.open(""));
    const answers = (issue) => github.answers(issue).map((text) => text.replace(/ x+$/, ""));
    const expected = (index) => [`first half of step${index}`, `second half of step${index}`];

    for (const [index, [name, step]] of Object.entries(STEPS).entries()) {
      const { request, passed = 0, takesEffect, webhook } = step;
      const issue = issues[index];
      const polls = github.callsTo(/app\/pulls$/).length;
      await waitFor(() => github.callsTo(/app\/pulls$/).length > polls + 1);
      const killed = Promise.withResolvers();
      const kill = () => {
        inTurn = undefined;
        killed.resolve(victim === "agent" && !agent.connection ? undefined : VICTIMS[victim](home, agent));
        return killed.promise;
      };
      if (request) {
        const pattern = new RegExp(request.replace("/N", `/${issue.number}`));
        if (passed) github.intercept(pattern, (proceed) => proceed());
        github.intercept(pattern, async (proceed) => {
          const response = takesEffect && (await proceed());
          await kill();
          return victim === "agent" ? response || proceed() : forever();
        });
      } else inTurn = kill;
      if (webhook) await github.say(issue, `@hooman step${index}`);
      else github.comment(issue, `@hooman step${index}`);
      await killed.promise;
      await expect.poll(() => answers(issue), { timeout: 40_000, message: name }).toEqual(expected(index));
    }

    // Replies keep their order, so once these are answered, no earlier one is still being tried.
    for (const issue of issues) github.comment(issue, "@hooman last");
    const last = ["first half of last", "second half of last"];
    await expect
      .poll(() => issues.map(answers), { timeout: 60_000 })
      .toEqual(issues.map((_, index) => [...expected(index), ...last]));
    const finished = agent.turns
      .filter(({ finished }) => finished)
      .map(({ content }) => content.split(" ").at(-1));
    expect(finished.filter((text) => text !== "last")).toEqual(issues.map((_, index) => `step${index}`));
  },
);
