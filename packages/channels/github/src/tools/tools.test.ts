import { expect, test } from "vitest";
import { ALERT, callAs, member, outsider, TERMINAL } from "../../../../channel-protocol/test/callers.ts";
import { start } from "../../test/start.ts";

const issue = "acme/app#1";
const from = (session, thread?) => member("ada", session, { automated: true, origin: { session, thread } });
const file = (filename, patch?) => ({ filename, status: "modified", additions: 1, deletions: 0, patch });

async function withPull() {
  const { github, host } = await start("webhooks");
  const pull = github.openPull("Frees it.");
  return { github, host, pull, call: callAs(host, from(issue)) };
}

test("a pull request is read with its comments and reviews, in pages", async () => {
  const { github, pull, call } = await withPull();
  for (const letter of "ab") github.comment(pull, letter.repeat(30_000));
  github.review(pull, "Nearly", [github.draft(pull, "Why?")]);
  const first = await call("get_issue", { issue });
  expect(first).toMatchObject({
    type: "pull request",
    description: "Frees it.",
    head: { branch: "fix" },
    next: 1,
  });
  expect((await call("get_issue", { issue, start: first.next })).comments).toMatchObject([
    { text: "b".repeat(30_000) },
    { text: "Nearly", review: "COMMENTED" },
    { text: "Why?", path: "src/a.js", line: 2 },
  ]);
});

test("a diff comes in pages, and names what it cannot show", async () => {
  const { github, pull, call } = await withPull();
  const many = Array.from({ length: 150 }, (_, index) => file(`src/${index}.js`, "+x\n".repeat(100)));
  github.dataOf(pull).files.push(...many, file("logo.png"));
  const first = await call("get_diff", { issue });
  const both = first + (await call("get_diff", { issue, start: +/start: (\d+)/.exec(first)[1] }));
  expect(both.match(/=== /g)).toHaveLength(151);
  expect(await call("get_diff", { issue, path: "logo" })).toMatch(/^=== logo\.png.*\n.*binary/);
});

test("failed checks come with their annotations, and their log up to its error", async () => {
  const { github, call } = await withPull();
  const run = (id, name, conclusion) => ({
    id,
    name,
    conclusion,
    app: { slug: "github-actions" },
    output: { annotations_count: 1 },
  });
  const line = (text) => `2027-01-01T00:00:00.0000000Z ${text}\n`;
  Object.assign(github.checks, {
    runs: [run(1, "lint", "success"), run(2, "test", "failure"), run(3, "build", null)],
    statuses: [{ context: "deploy", state: "error", description: "No space" }],
    annotations: [{ path: "a.js", start_line: 2, message: "Infinity" }],
    log:
      line("set up").repeat(9000) +
      line("\x1b[31mFAIL\x1b[0m a.js") +
      line("##[error]Code 1") +
      line("clean up").repeat(9000),
  });
  expect(await call("get_failed_checks", { issue })).toMatchObject({
    failed: [
      {
        name: "test",
        annotations: ["a.js:2: Infinity"],
        log: expect.stringMatching(/set up\nFAIL a\.js\n##\[error]Code 1$/),
      },
      { name: "deploy", summary: "No space" },
    ],
    running: ["build"],
  });
  github.intercept(/check-runs$/, () => Response.json({ message: "Not accessible" }, { status: 403 }));
  expect(await call("get_failed_checks", { issue })).toMatchObject({
    failed: [{}],
    unread: expect.stringContaining("403"),
  });
});

test("a comment follows its turn's thread, and only an operator has a pull request approved", async () => {
  const { github, host, pull, call } = await withPull();
  const thread = `${github.commentOnCode(pull, "Why?").id}`;
  await callAs(host, from(issue, thread))("add_comment", { issue, text: "Because" });
  github.dataOf(pull).files.push(file("a.js"));
  const review = {
    issue,
    text: "Two things",
    comments: [{ path: "a.js", start_line: 1, line: 2, text: "Ask @bob" }],
  };
  await call("submit_review", { ...review, verdict: "request_changes" });
  expect(github.answers(pull, "reviewComments")).toEqual(["Because", "Ask `@bob`"]);
  await expect(call("submit_review", { ...review, verdict: "approve" })).rejects.toThrow("Only an operator");
  await expect(call("submit_review", { issue, text: "x".repeat(70_000) })).rejects.toThrow("Shorten it");
  await callAs(host, TERMINAL)("submit_review", { issue, text: "Fine", verdict: "approve" });
  expect(github.dataOf(pull).reviews.slice(-2)).toMatchObject([
    { state: "CHANGES_REQUESTED" },
    { state: "APPROVED" },
  ]);
});

test("labels are added and removed, and none is created", async () => {
  const { call } = await withPull();
  await call("change_labels", { issue, add: ["Good first issue"], remove: ["bug"] });
  await expect(call("change_labels", { issue, add: ["bgu"] })).rejects.toThrow("has: bug, good first issue");
  expect(await call("change_labels", { issue, add: ["bug"], remove: ["good first issue"] })).toEqual({
    labels: ["bug"],
  });
});

test("a pull request is opened once, and closes only what is named for that", async () => {
  const { github, call } = await withPull();
  const input = {
    repository: "ACME/app",
    branch: "hooman/fix",
    title: "Fix",
    text: "It may fix #9.",
    closes: [1],
  };
  const { link } = await call("open_pull_request", input);
  expect(await call("open_pull_request", input)).toMatchObject({ link });
  expect(
    github.repos["acme/app"].issues.slice(1).map(({ body }) => body.match(/(fix|closes) #\d/gi)),
  ).toEqual([["Closes #1"]]);
  await expect(call("open_pull_request", { ...input, branch: "unpushed" })).rejects.toThrow(
    "head is invalid",
  );
});

test("nothing private is read for a public conversation, or written to one", async () => {
  const names = ["app", "site", "billing", "payroll"];
  const env = {
    GITHUB_REPOS: names.map((name) => `acme/${name}`).join(),
    GITHUB_SHARED: "acme/billing,acme/site",
  };
  const { github, host } = await start("webhooks", env);
  for (const name of names) github.open("", { repo: `acme/${name}` });
  async function reach(caller) {
    const uses = names.map(async (name) => {
      const may = (tool) =>
        callAs(host, caller)(tool, { issue: `acme/${name}#1` }).then(
          () => true,
          ({ message }) => !/out of reach/.test(message),
        );
      return `${(await may("get_issue")) ? "r" : "-"}${(await may("change_labels")) ? "w" : "-"}`;
    });
    return (await Promise.all(uses)).join(" ");
  }
  expect(await reach(TERMINAL)).toBe("rw rw rw rw");
  expect(await reach(from(issue))).toBe("rw r- -- --");
  expect(await reach({ ...from(issue), operator: true })).toBe("rw r- -- --");
  expect(await reach(from("acme/billing#1"))).toBe("r- r- rw --");
  expect(await reach(from("acme/payroll#1"))).toBe("r- r- rw rw");
  for (const caller of [outsider("U1"), ALERT]) expect(await reach(caller)).toBe("r- r- rw --");
  expect(await reach({ ...outsider("U1"), guest: true })).toBe("-- -- -- --");
  github.repos["acme/payroll"].private = false;
  expect(await reach(from("acme/payroll#1"))).toBe("r- r- -- rw");
});

test("every tool keeps to GITHUB_REPOS, also for an issue that was transferred", async () => {
  const { github, host, pull } = await withPull();
  github.open("Salaries", { repo: "acme/payroll" });
  const values = { issue: "acme/payroll#1", repository: "acme/payroll", text: "x", title: "x", branch: "x" };
  for (const { name, inputSchema } of await host.listTools()) {
    const input = Object.fromEntries(inputSchema.required.map((key) => [key, values[key]]));
    await expect(callAs(host, TERMINAL)(name, input)).rejects.toThrow("not in GITHUB_REPOS");
  }
  pull.movedTo = "/repos/acme/payroll/issues/1";
  await expect(callAs(host, TERMINAL)("get_issue", { issue })).rejects.toThrow("moved");
  expect(github.callsTo(/payroll/)).toEqual([]);
});
