import { expect, test } from "vitest";
import { ADA, BOB, EVE, HOOMAN } from "../../test/fake-github.ts";
import { heard, launch, start } from "../../test/start.ts";

test("each kind is heard once, though its webhook comes twice and a poll finds it too", async () => {
  const { github, host: first } = await start("webhooks");
  const issue = github.open("@hooman one");
  const pull = github.openPull("@hooman two", { by: BOB });
  const lagging = github.open("", { by: EVE });
  github.skewMs += 20_000;
  github.assign(issue);
  github.requestReview(pull);
  github.assign(lagging, BOB);
  const unlisted = github.dataOf(lagging).events.splice(0);
  const hooks = [
    ["issues.opened", issue],
    ["pull_request.opened", pull],
    ["issue_comment.created", pull, { comment: github.comment(pull, "@hooman three") }],
    ["pull_request_review.submitted", pull, { review: github.review(pull, "@hooman four") }],
    ["pull_request_review_comment.created", pull, { comment: github.commentOnCode(pull, "@hooman five") }],
    ["issues.assigned", issue, { assignee: HOOMAN, sender: ADA }],
    ["issues.assigned", lagging, { assignee: HOOMAN, sender: BOB }],
    ["pull_request.review_requested", pull, { requested_reviewer: HOOMAN, sender: ADA }],
  ];
  for (const form of [false, true])
    for (const [name, about, more] of hooks)
      expect(await github.notify(name, about, more, { form })).toBe(200);
  expect(await heard(github, first, { polls: false })).toHaveLength(hooks.length);
  await first.close();

  github.dataOf(lagging).events.push(...unlisted);
  const polling = await launch({ env: github.env, records: first.records });
  expect(await heard(github, polling)).toEqual([]);
  const fresh = await launch({
    env: github.env,
    records: new Map([...first.records].filter(([key]) => /^bookmark/.test(key))),
  });
  await expect.poll(() => fresh.events).toHaveLength(hooks.length);
});

test("a webhook is confirmed only once it is stored", async () => {
  const { github, host } = await start("webhooks");
  const issue = github.open("");
  const comment = github.comment(issue, "@hooman hello");
  host.stores = false;
  expect(await github.notify("issue_comment.created", issue, { comment })).toBe(503);
  host.stores = true;
  expect(await github.notify("issue_comment.created", issue, { comment })).toBe(200);
  await host.nextEvent();
});

test("a wrong signature, another repository, a stranger and an old delivery start nothing", async () => {
  const { github, host } = await start("webhooks");
  const issue = github.open("@hooman hello");
  expect(await github.notify("issues.opened", issue, {}, { secret: "wrong" })).toBe(401);
  expect((await host.status("degraded")).detail).toContain("GITHUB_WEBHOOK_SECRET");
  expect(await github.notify("ping", issue)).toBe(200);
  await github.notify("issues.opened", github.open("@hooman hello", { repo: "acme/billing" }));
  await github.say(issue, "@hooman hello", EVE);
  await github.notify("issues.assigned", issue, { assignee: HOOMAN, sender: EVE });
  await github.notify("issues.edited", issue, { sender: BOB });
  github.skewMs = -3 * 86_400_000;
  const comment = github.comment(issue, "@hooman hello");
  github.skewMs = 0;
  await github.notify("issue_comment.created", issue, { comment });
  expect(await heard(github, host, { polls: false })).toEqual([]);
});

test("an edit and a deletion replace a comment, and a late original does not", async () => {
  const { github, host } = await start("webhooks");
  const issue = github.open("");
  const comment = github.comment(issue, "@hooman deploy");
  const original = { ...comment };
  await github.notify("issue_comment.created", issue, { comment });
  github.edit(comment, "@hooman do not deploy");
  await github.notify("issue_comment.edited", issue, { comment });
  await github.notify("issue_comment.created", issue, { comment: original });
  await github.notify("issue_comment.deleted", issue, { comment });
  expect((await heard(github, host, { polls: false })).map((text) => text.split(": ")[1])).toEqual([
    "@hooman deploy",
    "@hooman do not deploy",
    expect.stringContaining("has deleted"),
  ]);
  expect(host.events.map(({ replaces }) => replaces)).toEqual([
    undefined,
    host.events[0].id,
    host.events[0].id,
  ]);
});

test("a stored message waits while its repository is hidden from us", async () => {
  const { github, host } = await start("webhooks", { GITHUB_ALLOW: "ada" });
  const [issue, repo] = [github.open(""), github.repos["acme/app"]];
  const comment = github.comment(issue, "@hooman hello");
  delete github.repos["acme/app"];
  await github.notify("issue_comment.created", issue, { comment });
  await expect.poll(() => github.callsTo(/issues\/1$/).length).toBeGreaterThan(1);
  github.repos["acme/app"] = repo;
  await host.nextEvent();
});
