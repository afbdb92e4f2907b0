import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";

const EXAMPLE = join(import.meta.dirname, "own-agent.ts");

/** Runs the example until it has answered each line. */
async function converse(database: string, lines: string[]) {
  const host = spawn(process.execPath, ["--conditions=@hooman/source", EXAMPLE, database], { env: {} });
  onTestFinished(() => void host.kill());
  const replies: string[] = [];
  createInterface({ input: host.stdout }).on("line", (reply) => {
    if (replies.push(reply) === lines.length) host.stdin.end();
  });
  host.stdin.write(`${lines.join("\n")}\n`);
  expect(await once(host, "close")).toEqual([0, null]);
  return replies;
}

test("the host keeps each chat's order and its session, through a restart", async () => {
  const directory = mkdtempSync(join(tmpdir(), "own-agent-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const database = join(directory, "host.db");

  const replies = await converse(database, ["ana: milk", "bo: nails", "ana: eggs"]);
  expect(replies).toContain("bo: Your list: nails");
  expect(replies.filter((reply) => reply.startsWith("ana"))).toEqual([
    "ana: Your list: milk",
    "ana: Your list: milk, eggs",
  ]);
  expect(await converse(database, ["ana: tea"])).toEqual(["ana: Your list: milk, eggs, tea"]);
});
