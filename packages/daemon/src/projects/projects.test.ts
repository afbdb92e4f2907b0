import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { host, SHELL_AGENT, startedHost } from "../../test/host.ts";
import { repository } from "../../test/repository.ts";

async function withProject(settings = {}) {
  const { app, git } = repository();
  const permissions = { operators: ["desk:root"], allow: ["agent:execute"], ...settings.permissions };
  return { git, ...(await startedHost({ agent: SHELL_AGENT, projects: { app }, ...settings, permissions })) };
}

describe.runIf(spawnSync("git", ["--version"]).status === 0)("a project", () => {
  test("of a route gives each conversation a checkout, whose long diff comes whole as a file", async () => {
    const { say, replies, daemon } = await withProject({ routes: [{ project: "app" }] });
    expect(await say("root", "/diff")).toBe("Nothing has changed yet.");
    await say("root", "run echo short > new.txt");
    await say("root", "run seq 5000 > long.txt", { group: "team" });
    expect(await say("root", "/diff")).toMatch(/^`1 file changed.*\+short\n```$/s);
    expect(await say("root", "/diff", { group: "team" })).toContain("attached");
    expect(readFileSync(replies.at(-1).attachments[0], "utf8")).toMatch(/\+1\n.*\+5000\n$/s);
    expect(await daemon.api.call("conversations.diff", { conversation: "desk:root" })).toMatchObject({
      project: "app",
      patch: expect.stringContaining("+short"),
    });
  });

  test("that an operator chose in a group stays out of a member's reach", async () => {
    const { say } = await withProject();
    const group = { group: "team" };
    await say("root", "/project app", group);
    await say("root", "run echo secret > new.txt", group);
    expect(await say("ana", "/diff", group)).toContain("no checkout");
    expect(await say("root", "/diff", group)).toContain("+secret");
  });

  test("is published once someone has seen and approved what that brings", async () => {
    const { say, git, requests, decisions } = await withProject({ routes: [{ project: "app" }] });
    await say("root", "run echo new > new.txt && git add . && git commit -qm 'Add a file'");
    const call = 'call publish_branch {"name":"fix"}';
    expect(await say("root", call, { tap: "deny" })).toContain("Denied");
    expect(git("branch", "--list", "hooman/*")).toBe("");
    expect(await say("root", call, { tap: "allow_once" })).toContain("Published");
    expect(JSON.stringify(requests.at(-1))).toMatch(/hooman\/fix.*Add a file.*new\.txt/);
    expect(git("show", "hooman/fix:new.txt")).toBe("new\n");
    expect(decisions.filter(({ action }) => action === "publish_branch")).toMatchObject([
      { allowed: false },
      { allowed: true, by: "person desk:root" },
    ]);
  });

  test("is not published against a deny rule", async () => {
    const settings = { routes: [{ project: "app" }], permissions: { deny: ["publish_branch"] } };
    const { say } = await withProject(settings);
    expect(await say("root", "call publish_branch {}")).toContain("Denied by the rule");
  });
});

test("a project that is no repository, or that a route misspells, is a mistake in the configuration", async () => {
  expect(() => host({ projects: { app: "/srv" }, routes: [{ projects: ["ap"] }] })).toThrow(
    /no project is called "ap"/,
  );
  await expect(startedHost({ projects: { app: "missing" } })).rejects.toThrow("not the top folder");
});
