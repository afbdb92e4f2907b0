import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import { callAs } from "../../../channel-protocol/test/callers.ts";
import { freePort } from "../../../channel-protocol/test/fake-api.ts";
import { launch } from "../test/start.ts";

// emulate is somebody else's reading of GitHub's API. It has no ETags, GraphQL or replies in review threads, and
// does not say whose review is requested.
async function emulate() {
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const logins = ["ada", "eve", "hooman"];
  const permissions = { issues: "write", pull_requests: "write", contents: "read", metadata: "read" };
  const seed = {
    tokens: Object.fromEntries(logins.map((login) => [`dummy-${login}`, { login, scopes: ["repo"] }])),
    github: {
      users: logins.map((login) => ({ login })),
      repos: [{ owner: "ada", name: "app", auto_init: true }],
      apps: [
        {
          app_id: 7,
          slug: "helper",
          name: "Helper",
          permissions,
          installations: [{ installation_id: 1, account: "ada" }],
        },
      ],
    },
  };
  const emulator = await createEmulator({ service: "github", port, baseUrl, seed });
  onTestFinished(() => emulator.close());
  async function as(login, path, body?, method = body ? "POST" : "GET") {
    const headers = { authorization: `Bearer dummy-${login}` };
    const response = await fetch(`${baseUrl}/repos/ada/app${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return text && JSON.parse(text);
  }
  await as("ada", "/collaborators/hooman", { permission: "push" }, "PUT");
  const env = { GITHUB_API_URL: baseUrl, GITHUB_REPOS: "ada/app", GITHUB_POLL_SECONDS: "0.05" };
  return { emulator, as, env };
}

test("on emulate, polls and signed webhooks bring each event once, and the tools work", async () => {
  const { as, env } = await emulate();
  const [secret, port] = ["a-dummy-webhook-secret", await freePort()];
  const hook = { GITHUB_WEBHOOK_SECRET: secret, GITHUB_WEBHOOK_PORT: `${port}` };
  const host = await launch({ env: { ...env, ...hook, GITHUB_TOKEN: "dummy-hooman" } });
  await host.status("ok");
  const next = async () => (await host.nextEvent()).content;
  await as("ada", "/issues", { title: "Disk full", body: "@hooman polled" });
  expect(await next()).toMatch(/polled$/);

  const events = ["issues", "issue_comment", "pull_request", "pull_request_review"];
  await as("ada", "/hooks", {
    events,
    config: { url: `http://127.0.0.1:${port}`, content_type: "json", secret },
  });
  await as("eve", "/issues/1/comments", { body: "@hooman a stranger" });
  await as("ada", "/issues/1/comments", { body: "@hooman both ways" });
  expect(await next()).toMatch(/both ways$/);
  await as("eve", "/issues", { title: "Slow" });
  await as("ada", "/issues/2/assignees", { assignees: ["hooman"] });
  expect(await next()).toBe("ada assigned you to ada/app#2");

  await host.reply({ text: "Ask @ada", meta: { session: "ada/app#2" } });
  const call = callAs(host);
  await as("ada", "/labels", { name: "disk" });
  expect(await call("change_labels", { issue: "ada/app#2", add: ["disk"] })).toEqual({ labels: ["disk"] });
  expect(await call("get_issue", { issue: "ada/app#2" })).toMatchObject({
    comments: [{ author: "hooman", text: "Ask `@ada`" }],
  });

  const { sha } = (await as("ada", "/git/ref/heads/main")).object;
  await as("ada", "/git/refs", { ref: "refs/heads/hooman/fix", sha });
  await call("open_pull_request", {
    repository: "ada/app",
    branch: "hooman/fix",
    title: "Fix",
    text: "Done",
  });
  await as("ada", "/issues/3/comments", { body: "@hooman review it" });
  expect(await host.nextEvent()).toMatchObject({ meta: { session: "ada/app#3" }, head: { commit: sha } });
  await call("submit_review", { issue: "ada/app#3", text: "Fine" });
  expect(await as("ada", "/pulls/3/reviews")).toMatchObject([{ body: "Fine" }]);
  await as("ada", "/check-runs", { name: "test", head_sha: sha, status: "completed", conclusion: "failure" });
  expect(await call("get_failed_checks", { issue: "ada/app#3" })).toMatchObject({
    failed: [{ name: "test" }],
  });
  expect(await call("get_diff", { issue: "ada/app#3" })).toBe("It changes no files.");

  await as("ada", "/issues/1/comments", { body: "@hooman last" });
  expect(await next()).toMatch(/last$/);
  expect(host.statuses.map(({ state }) => state)).toEqual(["ok"]);
});

test("on emulate, an app hears a mention and answers it", async () => {
  const { emulator, as, env } = await emulate();
  const [{ value: key }] = emulator.generatedSecrets;
  const host = await launch({ env: { ...env, GITHUB_APP_ID: "7", GITHUB_APP_PRIVATE_KEY: key } });
  await host.status("ok");
  await as("ada", "/issues", { title: "Disk full", body: "@helper hello" });
  await host.reply({ text: "Hello", meta: (await host.nextEvent()).meta });
  expect(await as("ada", "/issues/1/comments")).toMatchObject([{ user: { login: "helper[bot]" } }]);
});
