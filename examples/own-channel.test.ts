import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("the host's own channel carries messages, and each person decides their own approval", async () => {
  const home = mkdtempSync(join(tmpdir(), "own-channel-"));
  const args = ["--conditions=@hooman/source", join(import.meta.dirname, "own-channel.ts")];
  const host = spawn(process.execPath, args, { env: { HOME: home } });
  onTestFinished(() => {
    host.kill();
    rmSync(home, { recursive: true });
  });
  let output = "";
  host.stdout.on("data", (chunk) => {
    output += chunk;
  });

  host.stdin.write("ana: approval\nbo: approval\n");
  await expect.poll(() => output.match(/\(yes or no\)/g)?.length).toBe(2);
  host.stdin.write("ana: yes\nbo: no\n");
  await expect.poll(() => output).toMatch(/to ana: ((?!to bo:).)*That was allowed/s);
  await expect.poll(() => output).toMatch(/to bo: ((?!to ana:).)*That was denied/s);
  expect(output).toContain("audit: allowed by person desk:ana");

  host.stdin.end();
  expect(await once(host, "close")).toEqual([0, null]);
});
