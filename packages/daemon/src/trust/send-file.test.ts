import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { host, SHELL_AGENT } from "../../test/host.ts";

test("a cwd around Hooman's home lets nobody send another conversation's files", async () => {
  const { home, daemon, load, say, replies } = host();
  await daemon.start();
  await daemon.reconfigure(load({ agent: { ...SHELL_AGENT, cwd: home } }));
  const send = (path) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), "text");
    return say("ana", `call send_file ${JSON.stringify({ path })}`, { tap: "allow_once" });
  };
  for (const path of ["workspaces/bo/notes.md", "sandboxes/bo/home/transcript.jsonl", "instructions.md"])
    expect(await send(path)).toContain("never sent");
  expect(await send("project/report.md")).toContain("will be attached");
  expect(replies.filter(({ attachments }) => attachments?.length)).toHaveLength(1);
});

test("a cwd among the workspaces, as a checkout is, can still be sent from", async () => {
  const { home, daemon, load, say } = host();
  const cwd = join(home, "workspaces/checkouts/app");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "report.md"), "text");
  await daemon.start();
  await daemon.reconfigure(load({ agent: { ...SHELL_AGENT, cwd } }));
  const answer = await say("ana", 'call send_file {"path": "report.md"}', { tap: "allow_once" });
  expect(answer).toContain("will be attached");
});
