import { printable } from "@hooman/control/printable";
import type { Output, StoreApi } from "@hooman/daemon";
import type { MessageState, MessageSummary } from "@hooman/router";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { ago, when } from "../output/time.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly state?: MessageState[];
  readonly id?: string;
  readonly all?: boolean;
}

const LINES = { listing: 2, timeline: 6 };

export async function list(api: StoreApi, { json, limit, state }: Flags): Promise<void> {
  const { totals, messages, replies } = await api.call("messages.list", { states: state, limit });
  const { waiting, running, failed, setAside, pendingReplies, setAsideReplies } = totals;
  report(json, { totals, messages, replies }, () => [
    `${waiting} waiting, ${running} running, ${failed} failed, ${setAside} set aside. Undelivered replies: ${pendingReplies + setAsideReplies}.`,
    messageTable(messages),
    table(
      ["REPLY", "STATE", "STORED", "TO", "LAST ERROR"],
      replies.map(({ id, state, storedAt, origin, error }) => [
        id,
        state,
        ago(storedAt),
        `${origin.server}:${origin.session ?? ""}`,
        error,
      ]),
    ),
    messages.length + replies.length > 0 && "Next: hooman events show ID, retry ID or drop ID.",
  ]);
}

export function messageTable(messages: readonly MessageSummary[]): string {
  return table(
    ["ID", "STATE", "RECEIVED", "CONVERSATION", "TEXT"],
    messages.map(({ id, state, receivedAt, conversation, preview, reason }) => [
      id,
      state,
      ago(receivedAt),
      conversation,
      reason ? `${preview.slice(0, 30)}${preview.length > 30 ? "…" : ""} (${reason})` : preview,
    ]),
    LINES.listing,
  );
}

export async function showOne(api: StoreApi, { json, id = "" }: Flags): Promise<void> {
  const message = await api.call("messages.show", { id });
  const { conversation, state, reason, event, timeline } = message;
  report(json, message, () => [
    printable(`Message ${id} in ${conversation}: ${state}.${reason ? `\n${reason}` : ""}`),
    printable(event.content).replace(/^/gm, "> "),
    table(
      ["TIME", "STEP", "DETAIL"],
      timeline.map(({ at, kind, detail }) => [when(at), kind, detail]),
      LINES.timeline,
    ),
  ]);
}

export async function retry(api: StoreApi, { json, id = "", all }: Flags): Promise<void> {
  if (all) return reportAll(json, "retried", await api.call("messages.retryAll", {}));
  await api.call("messages.retry", { id });
  report(json, { retried: id }, () => [`${id} is back in line.`]);
}

export async function drop(api: StoreApi, { json, id = "", all }: Flags): Promise<void> {
  if (all) return reportAll(json, "dropped", await api.call("messages.dropAll", {}));
  await api.call("messages.drop", { id });
  report(json, { dropped: id }, () => [`${id} is dropped.`]);
}

function reportAll(json: unknown, verb: string, { ids, more }: Output<"messages.retryAll">): void {
  report(json, { [verb]: ids }, () => [
    `Failed and set-aside messages ${verb}: ${ids.length}.`,
    more && "Run it again for the older ones.",
  ]);
}
