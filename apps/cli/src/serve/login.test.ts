import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { open, scratch } from "../../../../packages/mcp-pool/test/harness.ts";
import { protectedServer } from "../../../../packages/mcp-pool/test/protected-server.ts";

const HOOMAN = join(import.meta.dirname, "../hooman.ts");

function homeWith(mcpServers: object) {
  const home = scratch();
  writeFileSync(join(home, "mcp.json"), JSON.stringify({ mcpServers }));
  function mcp(...args: string[]) {
    const env = { HOME: home, HOOMAN_HOME: home };
    const child = spawn(process.execPath, ["--conditions=@hooman/source", HOOMAN, "mcp", ...args], { env });
    onTestFinished(() => void child.kill());
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const ended = once(child, "close").then(([code]) => `${code}: ${output.trim().split("\n").at(-1)}`);
    return { stdin: child.stdin, output: () => output, ended };
  }
  return { home, mcp };
}

test("a pasted address logs in the pool that is already running, and logout ends that", async () => {
  const { url } = await protectedServer();
  const { home, mcp } = homeWith({ it: { url } });
  const { reaches, call } = open({ url }, { stateDirectory: join(home, "state/mcp") });
  await reaches("needs-login");

  const auth = mcp("auth", "it");
  await expect.poll(auth.output).toContain("paste");
  const page = await fetch(/^http.*/m.exec(auth.output())?.[0] ?? "", { redirect: "manual" });
  auth.stdin.write(`${page.headers.get("location")}\n`);
  expect(await auth.ended).toMatch(/^0: Logged in to "it"/);
  await reaches("connected");

  expect(await mcp("logout", "it").ended).toBe('0: Logged out of "it".');
  await expect(call("read")).rejects.toThrow("needs a login");
});

test.each([
  ["filez", 'No server is called "filez". Did you mean "files"?'],
  ["files", '"files" runs on this machine. Only a server with a "url" has a login.'],
])("a name that cannot log in is explained: %s", async (name, words) => {
  const { mcp } = homeWith({ files: { command: "files" } });
  expect(await mcp("auth", name).ended).toBe(`1: hooman: ${words}`);
});
