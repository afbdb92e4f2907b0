import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { listen, stage } from "../packages/workspace/test/stage.ts";
import { perSize, repeat, Table, timed } from "./measure.ts";

const exec = promisify(execFile);
const env = { PATH: process.env.PATH };

test("sandbox", async () => {
  const { open } = stage();
  let serial = 0;
  const starts = new Table(
    "A new sandbox, against bubblewrap around an empty Node",
    async () => assert.equal(await (await open(++serial)).run("echo ok"), "ok"),
    () => exec("bwrap", ["--unshare-all", "--ro-bind", "/", "/", process.execPath, "-e", "0"], { env }),
  );
  await starts.time({ feature: "N sandboxes, each with one command", size: 2 }, (start, count) =>
    repeat(count, start),
  );

  const port = await listen(async (request, response) => {
    const pieces = Number(new URL(request.url, "http://model").searchParams.get("pieces"));
    await request.toArray();
    for (let n = 0; n < pieces; n++) {
      response.write(`data: {"type":"text_delta","text":"word ${n} "}\n\n`);
      await new Promise(setImmediate);
    }
    response.end();
  });
  const { sandbox, run } = await open("model");
  const direct = `http://127.0.0.1:${port}`;
  const gateway = new Table(
    "A model's answer through the gateway, against the same request from the host",
    { url: sandbox.model({ url: direct, key: "dummy" }).url, run },
    { url: direct, run: async (script) => (await exec("sh", ["-c", script], { env })).stdout },
  );
  const ask = async ({ url, run }, kilobytes, pieces) => {
    const curl = `curl -sSf --data-binary @- -o /dev/null -w '%{time_total}' '${url}/v1/messages?pieces=${pieces}'`;
    return Number(await run(`head -c ${kilobytes}000 /dev/zero | ${curl}`)) * 1000;
  };
  await gateway.measure({ feature: "An answer streamed in N pieces", size: 2000 }, (way, n) =>
    ask(way, 1, n),
  );
  await gateway.measure({ feature: "A request of N kB", size: 1000 }, (way, n) => ask(way, n, 1));
});

test("checkouts", async () => {
  const { user, workspaces, write, git, open } = stage();
  const checkouts = await workspaces.checkouts();
  const repository = perSize((files) => {
    for (let n = 0; n < files; n++) {
      const lines = [...Array(40).keys()].map((line) =>
        createHash("md5").update(`${n} ${line}`).digest("hex"),
      );
      write(`app-${files}/src/${n % 100}/${n}.txt`, lines.join("\n"));
    }
    const path = join(user, `app-${files}`);
    for (const command of ["init -q", "add .", "-c gc.auto=0 commit -qm First", "gc -q"])
      git(path, ...command.split(" "));
    return path;
  });
  let serial = 0;
  const EDIT = "for file in src/1*/*; do echo changed >> $file; done";
  const ours = {
    clone: (files) => open(++serial, repository(files), { project: "app" }),
    diff: ({ checkout }) => checkouts.diff(checkout),
    publish: ({ checkout }) => checkouts.publish(checkout, { approve: async () => true }),
  };
  const plainGit = {
    async clone(files) {
      const cwd = join(user, `clone-${++serial}`);
      git(user, "clone", "-q", "--no-local", repository(files), cwd);
      return { run: (script) => exec("sh", ["-c", script], { cwd, env, maxBuffer: Infinity }) };
    },
    diff: ({ run }) => run("git diff HEAD"),
    publish: ({ run }) => run(`git push -q origin HEAD:refs/heads/plain-${++serial}`),
  };
  const table = new Table(
    "A sandboxed checkout of a repository of N files, against plain git",
    ours,
    plainGit,
  );
  const row = { size: 2000, rounds: 3 };
  await table.time({ ...row, feature: "Making it" }, (way, files) => way.clone(files));
  await table.measure({ ...row, feature: "The diff of a tenth of its files" }, async (way, files) => {
    const clone = await way.clone(files);
    await clone.run(EDIT);
    return timed(() => way.diff(clone));
  });
  await table.measure({ ...row, feature: "Publishing that change" }, async (way, files) => {
    const clone = await way.clone(files);
    await clone.run(
      `${EDIT}; git -c gc.auto=0 -c user.name=A -c user.email=a@example.com commit -qam 'Change ${serial}'`,
    );
    return timed(() => way.publish(clone));
  });
});
