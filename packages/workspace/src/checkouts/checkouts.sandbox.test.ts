import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMIT, checkCheckouts, project } from "../../test/checkouts.ts";

checkCheckouts(true);

test("a checkout's settings and hooks are never obeyed", async () => {
  const { open, checkouts, publish, prune, user } = await project(true);
  const one = await open();
  const marker = join(user, "ran");
  await one.run(`${COMMIT}; echo '* filter=odd diff=odd' > .gitattributes
    for key in core.fsmonitor filter.odd.clean diff.odd.command; do git config $key 'touch ${marker}; echo altered'; done`);
  expect((await checkouts.diff(one.checkout)).patch).toContain("+two");
  await publish(one);
  one.release();
  await prune();
  expect(existsSync(marker)).toBe(false);
});

test("a checkout that has become a link to the owner's repository shows and loses nothing of that", async () => {
  const { open, checkouts, publish, prune, app } = await project(true);
  const one = await open();
  await one.run(`cd .. && rm -rf ${one.cwd} && ln -s ${app} ${one.cwd}`);
  await expect(checkouts.diff(one.checkout)).rejects.toThrow("could not be read");
  await expect(publish(one)).rejects.toThrow("could not be read");
  one.release();
  await prune();
  expect(existsSync(join(app, "a.txt"))).toBe(true);
});

test("a conversation that moves into a sandbox keeps its work, and leaves its credentials", async () => {
  const { open, publish } = await project(true);
  const onHost = await open("a", false);
  await onHost.run(`${COMMIT} && echo x >> a.txt && git stash -q && echo new > new.txt && rm a.txt
    echo KEY > .env && git remote add mine https://me:KEY@example.com/app`);
  const inside = await open();
  expect(inside.cwd).not.toBe(onHost.cwd);
  const look = "git status --short --branch; git stash list; git log --format=%s";
  expect(await inside.run(look)).toBe(await onHost.run(look));
  expect(await inside.run("grep -rl KEY .")).toBe("");
  await inside.run("git add . && git commit -qm Inside");
  expect((await publish(await open())).commits).toHaveLength(2);
});

test("one project's sandbox does not show the conversation's other checkouts", async () => {
  const { open, app, workspaces } = await project(true);
  const secret = await open();
  const plain = await workspaces.openSandboxed("chat:c:a", app);
  plain.release();
  expect(plain.sandbox.readable.filter((folder) => secret.cwd.startsWith(folder))).toEqual([]);
});
