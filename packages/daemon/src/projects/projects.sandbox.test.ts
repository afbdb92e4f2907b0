import { expect, test } from "vitest";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";
import { repository } from "../../test/repository.ts";

const COMMIT = "run echo new > new.txt && git add . && git commit -qm 'Add a file'";
const permissions = { operators: ["desk:root"], allow: ["agent:execute"] };

test("the clone of an agent's cwd is a checkout, with a diff and a branch to publish", async () => {
  const { app, git } = repository();
  const { say } = await startedHost({ agent: { ...SHELL_AGENT, cwd: app, sandbox: {} }, permissions });
  await say("ana", COMMIT);
  expect(await say("ana", "/diff")).toContain("+new");
  expect(await say("ana", 'call publish_branch {"name":"fix"}', { tap: "allow_once" })).toContain(
    "Published",
  );
  expect(git("show", "hooman/fix:new.txt")).toBe("new\n");
});

test("a member who joins an operator's work finds it in a sandbox", async () => {
  const { app } = repository();
  const routes = [{ project: "app" }];
  const { say } = await startedHost({
    agent: { ...SHELL_AGENT, sandbox: {} },
    projects: { app },
    routes,
    permissions,
  });
  const group = { group: "team" };
  await say("root", `${COMMIT} && echo draft > draft.txt`, group);
  expect(await say("ana", "run hostname; cat new.txt draft.txt", group)).toBe("sandbox\nnew\ndraft");
  expect(await say("ana", "/diff", group)).toContain("2 files changed");
});
