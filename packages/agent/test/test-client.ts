import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import {
  type ContentBlock,
  client,
  type RequestPermissionRequest,
  type SessionUpdate,
  type Stream,
} from "@agentclientprotocol/sdk";
import { diskRecords } from "@hooman/channel-protocol/disk-records";
import type { Records } from "@hooman/core";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { stdioStream } from "../src/stdio-stream.ts";
import { stopListening } from "./listen.ts";

export function scratch(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "hooman-agent-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Records such as the daemon keeps for its agent. */
export function hostRecords(): Records {
  return diskRecords(join(scratch(), "host.db"));
}

export interface ClientOptions {
  /** Offered to the agent as `hooman/state`, as the daemon does. */
  records?: Records;
  /** The kind of option to pick. Everything is allowed once by default. */
  permit?(request: RequestPermissionRequest): string | Promise<string>;
}

/** An initialized ACP client, joined by pipes to the agent that `serve` starts. */
export async function connectClient(
  serve: (stream: Stream) => { close(): void },
  options: ClientOptions = {},
) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const served = serve(stdioStream(up, down));
  const updates: SessionUpdate[] = [];
  const asked: RequestPermissionRequest[] = [];
  const { records, permit = () => "allow_once" } = options;
  const state = z.any();
  const { agent } = client({ name: "test" })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .onRequest("session/request_permission", async ({ params }) => {
      asked.push(params);
      const kind = await permit(params);
      const optionId = params.options.find((option) => option.kind === kind)?.optionId;
      return { outcome: optionId ? { outcome: "selected", optionId } : { outcome: "cancelled" } };
    })
    .onRequest("_hooman/state/get", state, async ({ params }) => ({ value: await records?.get(params.key) }))
    .onRequest("_hooman/state/list", state, async ({ params }) => ({
      records: await records?.list(params.prefix, params.limit && params),
    }))
    .onRequest("_hooman/state/write", state, async ({ params }) => {
      await records?.write(params.changes);
      return {};
    })
    .connect(stdioStream(down, up));
  onTestFinished(() => {
    served.close();
    stopListening();
  });
  const clientCapabilities = records ? { _meta: { "hooman/state": true } } : {};
  const initialized = await agent.request("initialize", { protocolVersion: 1, clientCapabilities });

  /** Runs a turn, and returns how it ended with all that the agent said in it. */
  async function say(sessionId: string, input: string | ContentBlock[], _meta?: Record<string, unknown>) {
    const from = updates.length;
    const prompt = typeof input === "string" ? [{ type: "text" as const, text: input }] : input;
    const response = await agent.request("session/prompt", { sessionId, prompt, _meta });
    return { ...response, text: chunks(updates.slice(from), "agent_message_chunk") };
  }
  return { agent, initialized, updates, asked, say, disconnect: () => served.close() };
}

export function chunks(updates: SessionUpdate[], kind: `${string}_chunk`): string {
  return updates
    .map((update) =>
      update.sessionUpdate === kind ? (update as { content: { text: string } }).content.text : "",
    )
    .join("");
}
