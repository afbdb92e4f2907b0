import { printable } from "@hooman/control/printable";
import type { Output, StoreApi } from "@hooman/daemon";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { ago, when } from "../output/time.ts";
import { messageTable, readMessages } from "./events.ts";
import { readPages } from "./pages.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly conversation: string;
}

export async function list(api: StoreApi, { json, limit = 50 }: Flags): Promise<void> {
  const sessions = await readPages<Output<"conversations.list">[number]>(limit, (last, limit) =>
    api.call("conversations.list", { before: last?.lastMessage, limit }),
  );
  const rows = sessions.map(({ conversation, agent, open, pausedUntil = 0, activeAt, session }) => [
    conversation,
    agent,
    pausedUntil > Date.now() ? `${open}, paused` : open,
    ago(activeAt),
    session,
  ]);
  report(json, sessions, () => [
    table(["CONVERSATION", "AGENT", "UNFINISHED", "ACTIVE", "SESSION"], rows) ||
      "There are no conversations yet.",
  ]);
}

export async function showOne(api: StoreApi, { json, conversation, limit = 20 }: Flags): Promise<void> {
  const shown = await api.call("conversations.show", { conversation });
  const messages = await readMessages(api, { conversation: shown.conversation }, limit);
  const { agent, session, model, pausedUntil, pausedFor } = shown;
  report(json, { ...shown, messages }, () => [
    printable(
      session
        ? `Session ${session} of the agent ${agent}${model ? `, on ${model}` : ""}.`
        : "Its next message starts a new session.",
    ),
    pausedUntil !== undefined &&
      pausedUntil > Date.now() &&
      `${pausedFor === "model" ? "Waiting for its model" : "Paused"} until ${when(pausedUntil)}. \`hooman sessions resume\` lifts that.`,
    messageTable(messages),
  ]);
}

export async function reset(api: StoreApi, { json, conversation }: Flags): Promise<void> {
  const done = await api.call("conversations.reset", { conversation });
  report(json, { reset: done.conversation }, () => ["Its next turn starts a new session."]);
}

export async function resume(api: StoreApi, { json, conversation }: Flags): Promise<void> {
  const done = await api.call("conversations.resume", { conversation });
  report(json, { resumed: done.conversation }, () => ["It goes on."]);
}
