import { expect, test } from "vitest";
import { FakeGitHub } from "../../test/fake-github.ts";
import { heard, launch, start } from "../../test/start.ts";
import { serve } from "../index.ts";

const DAY_MS = 86_400_000;

test("days of downtime lose and repeat nothing, though an issue changes while the pages are turned", async () => {
  const { github, host: first } = await start();
  const busy = github.open("");
  github.comment(busy, "@hooman seen");
  await heard(github, first);
  await first.close();

  github.skewMs = DAY_MS;
  const jumper = github.open("@hooman oldest");
  for (let count = 0; count < 40; count++) github.open("Noise");
  for (let count = 0; count < 120; count++) github.comment(busy, "Noise");
  github.comment(busy, "@hooman missed");
  github.skewMs = 3 * DAY_MS;
  github.intercept(/app\/issues$/, (proceed) => proceed().finally(() => github.touch(jumper)));
  const host = await launch({ env: github.env, records: first.records });
  await host.status("ok");
  expect((await heard(github, host)).map((text) => text.split("@hooman ")[1]).sort()).toEqual([
    "missed",
    "oldest",
  ]);
});

test("a comment that begins a new page is found", async () => {
  const { github, host } = await start();
  const issue = github.open("");
  for (let count = 0; count < 100; count++) github.comment(issue, "Noise");
  await heard(github, host);
  github.comment(issue, "@hooman here");
  expect((await host.nextEvent()).event.earlier_comments).toHaveLength(10);
});

test("polls that find nothing new cost none of the quota", async () => {
  const { github, host } = await start();
  github.comment(github.openPull(""), "@hooman hello");
  await heard(github, host);
  const left = github.quota;
  await heard(github, host);
  expect(github.quota).toBe(left);
});

test("nothing is called until a spent quota is reset, by GitHub's clock", async () => {
  const { github, host } = await start();
  github.skewMs = 3_600_000;
  const limited = await new Promise((resolve) =>
    github.intercept(/app\/issues$/, (proceed) => {
      github.quota = 0;
      github.open("@hooman hello");
      resolve(github.calls.length);
      return proceed();
    }),
  );
  await host.nextEvent();
  expect(github.calls[limited].at).toBeGreaterThanOrEqual(github.resetAt - github.skewMs);
  expect(host.statuses.map(({ state }) => state)).toContain("degraded");
  await host.status("ok");
});

test.each([
  [403, "You have exceeded a secondary rate limit.", {}, 60],
  [403, "You have exceeded a secondary rate limit.", { "retry-after": "90" }, 90],
  [422, "was submitted too quickly", {}, 60],
])("a %i that says %j pauses every call", async (status, message, headers, seconds) => {
  const { github, host } = await start("webhooks");
  github.open("");
  github.intercept(/POST/, () => Response.json({ message }, { status, headers }));
  const reply = host.reply({ text: "Hello", meta: { session: "acme/app#1" } });
  await expect(reply).rejects.toMatchObject({ data: { retry_after_ms: seconds * 1000 } });
  const calls = github.calls.length;
  expect((await host.callTool("get_issue", { issue: "acme/app#1" })).text).toContain("Rate limited");
  expect(github.calls).toHaveLength(calls);
});

test("a repository that is missing is named, and holds up no other", async () => {
  const github = await new FakeGitHub().start();
  const host = await launch({
    env: { ...github.env, GITHUB_REPOS: "https://github.com/acme/app.git,acme/ap" },
  });
  expect((await host.status("down")).detail).toMatch(/^acme\/ap: .*404.*Check GITHUB_REPOS/);
  github.open("@hooman hello");
  await host.nextEvent();
  expect(host.statuses.map(({ state }) => state)).not.toContain("ok");
});

test("a mention waits while nobody's access can be looked up", async () => {
  const { github, host } = await start();
  const { roles } = github.repos["acme/app"];
  roles.hooman = "read";
  github.open("@hooman hello");
  expect((await host.status("down")).detail).toContain("Give the account write access");
  github.skewMs = DAY_MS;
  await heard(github, host);
  roles.hooman = "write";
  await host.nextEvent();
});

test.each([/1\/comments$/, /ada\/permission$/, /graphql$/])(
  "a mention waits if the repository is hidden just before the call to %s",
  async (call) => {
    const { github, host: first } = await start();
    const issue = github.open("");
    await heard(github, first);
    await first.close();
    github.skewMs = DAY_MS;
    github.edit(github.comment(issue, "@hooman helo"), "@hooman hello");
    github.skewMs = 2 * DAY_MS;
    const repository = github.repos["acme/app"];
    github.intercept(call, () => {
      delete github.repos["acme/app"];
      return Response.json({ message: "Not Found" }, { status: 404 });
    });
    const host = await launch({ env: github.env, records: first.records });
    await host.status("down");
    github.repos["acme/app"] = repository;
    expect((await host.nextEvent()).content).toContain("@hooman hello");
  },
);

test("an app gets a token for each repository, and a new one in time, though our clock is wrong", async () => {
  const github = await new FakeGitHub().start();
  github.skewMs = -3_600_000;
  const key = github.asApp.GITHUB_APP_PRIVATE_KEY.replaceAll("\n", "\\n");
  const host = await launch({
    env: { ...github.asApp, GITHUB_APP_PRIVATE_KEY: key, GITHUB_REPOS: "acme/app,acme/billing" },
  });
  expect((await host.status("ok")).detail).toBe("hooman-app[bot]");
  github.skewMs += 3_400_000;
  await expect.poll(() => github.callsTo(/access_tokens/)).toHaveLength(4);
  const issue = github.open("@hooman-app hello", { repo: "acme/billing" });
  await host.reply({ text: "Hello", meta: (await host.nextEvent()).meta });
  expect(github.answers(issue)).toEqual(["Hello"]);
});

test.each([
  [() => ({ GITHUB_TOKEN: "expired" }), "Put a current token in GITHUB_TOKEN"],
  [({ url }) => ({ GITHUB_API_URL: url }), "ends in /api/v3"],
  [({ asApp }) => ({ ...asApp, GITHUB_APP_ID: "8" }), "Check GITHUB_APP_ID"],
  [({ asApp }) => ({ ...asApp, GITHUB_REPOS: "acme/other" }), "Install it there"],
])("a wrong setting shows in the status: %#", async (change, advice) => {
  const github = await new FakeGitHub().start();
  const host = await launch({ env: { ...github.env, ...change(github) } });
  expect((await host.status("down")).detail).toContain(advice);
});

test.each([
  [{ GITHUB_TOKEN: "" }, "Set GITHUB_TOKEN, or else"],
  [{ GITHUB_REPOS: "" }, "GITHUB_REPOS is not set"],
  [{ GITHUB_REPOS: "acme/*" }, "each by its whole name"],
  [{ GITHUB_ALLOW: "acme/team" }, "GITHUB_ALLOW[0] is not valid"],
  [{ GITHUB_SHARED: "acme/site" }, "Add it to GITHUB_REPOS"],
  [{ GITHUB_WEBHOOK_PORT: "1" }, "GITHUB_WEBHOOK_SECRET is not set"],
  [{ GITHUB_TOKEN: "", GITHUB_APP_ID: "7", GITHUB_APP_PRIVATE_KEY: "app.pem" }, "is not a private key"],
])("it does not start with %j", async (env, message) => {
  await expect(serve({ GITHUB_TOKEN: "dummy", GITHUB_REPOS: "acme/app", ...env })).rejects.toThrow(message);
});
