import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { type ClientContext, client, ndJsonStream } from "@agentclientprotocol/sdk";
import { onTestFinished } from "vitest";
import * as z from "zod";

export const INSTANT = join(import.meta.dirname, "programs/instant.js");

export interface Started {
  readonly agent: ClientContext;
  readonly pid: number;
}

/** Runs Node with `args` as an agent under the ACP SDK's client, which pretends to keep its state. */
export async function startAgent(args: string[], env: Record<string, string> = {}): Promise<Started> {
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.stdin.end();
    await exited;
  });
  const { agent } = client({ name: "bench" })
    .onNotification("session/update", () => {})
    .onRequest("_hooman/state/get", z.unknown(), () => ({}))
    .onRequest("_hooman/state/write", z.unknown(), () => ({}))
    .connect(ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  await agent.request("initialize", {
    protocolVersion: 1,
    clientCapabilities: { _meta: { "hooman/state": true } },
  });
  return { agent, pid: child.pid as number };
}
