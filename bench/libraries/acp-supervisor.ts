import assert from "node:assert/strict";
import { AcpSupervisor } from "@hooman/acp-supervisor";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { INSTANT, startAgent } from "../acp-client.ts";
import { eventIn } from "../in-process.ts";
import { repeat } from "../measure.ts";
import { instant, type Pair } from "./pair.ts";

export async function supervisor({ path, env }: Home): Promise<Pair> {
  const host = {
    equip: async () => ({ directory: path, instructions: "", release() {} }),
    permit: async () => false,
    ask: async () => ({ kind: "nobody" }) as const,
  };
  const supervisor = new AcpSupervisor({ agents: { instant }, env, host });
  onTestFinished(() => supervisor.close());
  const { origin, content: text } = eventIn("one");
  const { signal } = new AbortController();
  const opening = await supervisor.open(
    { agent: "instant", conversation: "one", origin, isolated: false },
    signal,
  );
  assert(opening.state === "open");
  const { agent } = await startAgent([INSTANT]);
  return {
    feature: "`acp-supervisor`: N prompts, against the ACP SDK's client",
    size: 500,
    ours: (size) =>
      repeat(size, () => opening.session.prompt({ origin, text, attachments: [] }, () => {}, signal)),
    baseline: (size) =>
      repeat(size, () =>
        agent.request("session/prompt", { sessionId: "only", prompt: [{ type: "text", text }] }),
      ),
  };
}
