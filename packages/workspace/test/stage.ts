import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Workspaces } from "../src/index.ts";

/** A scratch user with a Hooman home. */
export function stage({ permitHost, env = {}, parent = "/var/tmp" } = {}) {
  const user = realpathSync(mkdtempSync(join(parent, "hooman-sandbox-")));
  const home = join(user, ".hooman");
  const workspaces = new Workspaces({
    root: join(home, "workspaces"),
    home,
    env: { PATH: process.env.PATH, HOME: user, HOST_SECRET: "from-the-host", ...env },
    permitHost,
  });
  const opened = [];
  onTestFinished(async () => {
    for (const workspace of opened) workspace.release();
    await workspaces.close();
    rmSync(user, { recursive: true });
  });

  function write(name, text = "") {
    const path = join(user, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }
  write(".hooman/.env", "TOKEN=home-secret\n");

  /** A sandboxed workspace, with `run` for a shell script inside. That gives its output and errors. */
  async function open(conversation, cwd, settings) {
    const workspace = await workspaces.openSandboxed(`chat:c:${conversation}`, cwd, settings);
    opened.push(workspace);
    const { command, args } = workspace.sandbox.shell(workspace.cwd);
    const run = (script) =>
      new Promise((resolve) => {
        execFile(command, [...args, "sh", "-c", script], { env: {} }, (_, out, errors) =>
          resolve((out + errors).trim()),
        );
      });
    return { ...workspace, run };
  }

  const git = (cwd, ...args) =>
    execFileSync("git", ["-c", "user.name=Owner", "-c", "user.email=owner@example.com", ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: user },
      encoding: "utf8",
      stdio: "pipe",
    });
  return { user, home, workspaces, write, open, git };
}

/** A server of the test's own on loopback. Gives its port. */
export async function listen(handler, server = createServer()) {
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.on("request", handler).listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}
