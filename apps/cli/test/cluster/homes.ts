import { execFile } from "node:child_process";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { open } from "../../../../packages/cluster/test/nodes.ts";
import { Workspaces } from "../../../../packages/workspace/src/index.ts";
import { Moves } from "../../../../packages/workspace/src/moving/index.ts";

/** A node with no daemon: only its store, its workspaces and what moves them. Its project is `app` in its home. */
export async function homeOn(url, name, { maxBytes = 256 * 2 ** 20 } = {}) {
  const cluster = await open(url, name);
  const user = realpathSync(cluster.home);
  const home = join(user, ".hooman");
  mkdirSync(home);
  const env = { PATH: process.env.PATH, HOME: user };
  const places = { root: join(home, "workspaces"), sandboxes: join(home, "sandboxes"), env };
  const workspaces = new Workspaces({ ...places, home });
  onTestFinished(() => workspaces.close());
  const problems = [];
  const moves = new Moves({
    ...places,
    store: cluster.folders,
    maxBytes: () => maxBytes,
    staysInHome: [".cache"],
    isBusy: () => false,
    onProblem: (_, error) => problems.push(error),
  });
  const repository = join(user, "app");
  const sh = async (script, cwd = user, { command, args } = { command: "env", args: [] }) =>
    (await promisify(execFile)(command, [...args, "sh", "-ec", script], { cwd, env })).stdout.trim();

  /** Opens a session as the daemon does. `run` runs a script where it works, and `close` saves it. */
  async function session(conversation = "chat:c:ana", { sandbox = {}, onHost = false } = {}) {
    const checkout = existsSync(repository) ? { repository, project: "app" } : undefined;
    const settings = { ...sandbox, project: checkout?.project };
    const visit = await moves.visit({ conversation, checkout, sandbox: onHost ? undefined : settings });
    await visit.restore();
    const openOnHost = () =>
      checkout ? workspaces.openProject(conversation, "app", repository) : workspaces.open(conversation);
    const workspace = await (onHost
      ? openOnHost()
      : workspaces.openSandboxed(conversation, checkout?.repository, { ...settings, ...visit.settings }));
    const copy = visit.keep("session");
    const told = copy.notice ? [copy.notice] : [];
    const save = () => copy.save({ message: 1, usedTools: true, tell: (text) => told.push(text) });
    return {
      ...workspace,
      told,
      save,
      saveSoon: copy.saveSoon,
      run: (script) => sh(script, workspace.cwd, workspace.sandbox?.shell(workspace.cwd)),
      async close() {
        save();
        await copy.close();
        workspace.release();
        if (problems.length > 0) throw problems.shift();
      },
    };
  }

  /** A whole session, which runs one script. */
  async function turn(script, ...where) {
    const opened = await session(...where);
    return opened.run(script).finally(opened.close);
  }
  return { cluster, user, repository, workspaces, moves, sh, session, turn };
}

export async function homesOn(url, options = {}) {
  return { url, a: await homeOn(url, "a", options), b: await homeOn(url, "b", options) };
}
