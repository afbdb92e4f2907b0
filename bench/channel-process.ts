import assert from "node:assert/strict";
import { FakeHost } from "@hooman/channel-protocol/testing";
import { onTestFinished } from "vitest";

/** Runs a program under its own process id, which it first writes to stderr. */
const TELL_PID = ["-c", 'echo $$ >&2; exec "$0" "$@"'];

/** Runs Node with `args` as a channel server under a fake host. */
export async function startChannel(args: string[], env: Record<string, string> = {}): Promise<FakeHost> {
  const command = { command: "sh", args: [...TELL_PID, process.execPath, ...args] };
  const host = await FakeHost.start(command, { env });
  onTestFinished(() => host.kill());
  return host;
}

export function pidOf(host: FakeHost): number {
  return Number(host.peer.stderr[0]);
}

export async function callTool(host: FakeHost, tool: string, input: object, meta?: object): Promise<string> {
  const { text, isError } = await host.callTool(tool, input, meta);
  assert(!isError, text);
  return text;
}
