import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesHolding } from "../../test/files.ts";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";

test.each(["conversation", "user"])(
  "a sandbox of one %s goes with its home and checkout, and its links lead nowhere",
  async (scope) => {
    const { home, daemon, load, say } = await startedHost();
    const repository = `${home}-repository`;
    mkdirSync(repository);
    onTestFinished(() => rmSync(repository, { recursive: true }));
    execFileSync("git", ["init", "-q", repository]);
    writeFileSync(join(repository, "kept"), "the owner's");
    const agent = { ...SHELL_AGENT, sandbox: { ask: false, scope } };
    await daemon.reconfigure(load({ agent, projects: { app: repository }, routes: [{ project: "app" }] }));
    const links = `ln -s ${repository} ~/link; ln -s ${repository} link`;
    await say("ana", `run echo zebrafish | tee ~/history work; ${links}`);
    await say("bo", "run echo kingfisher > ~/history");
    expect(filesHolding(join(home, "sandboxes"), "zebrafish")).toHaveLength(2);

    await daemon.api.call("people.erase", { id: "desk:ana" });
    expect(filesHolding(home, "zebrafish")).toEqual([]);
    expect(readdirSync(join(home, "sandboxes"))).toHaveLength(1);
    expect(readFileSync(join(repository, "kept"), "utf8")).toBe("the owner's");
    expect(await say("bo", "run cat ~/history")).toBe("kingfisher");
  },
);
