import { printable } from "@hooman/control/printable";
import type { StoreApi } from "@hooman/daemon";
import type { MessageState, MessageSummary, ReplyHistory } from "@hooman/router";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { ago, when } from "../output/time.ts";
import { readPages } from "./pages.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly state?: MessageState[];
  readonly since?: string;
  readonly until?: string;
  readonly id?: string;
  readonly all?: boolean;
  readonly replies?: boolean;
}

const UNFINISHED: MessageState[] = ["waiting", "running", "failed", "set-aside"];
const LINES = { listing: 2, timeline: 6 };

export async function list(api: StoreApi, { json, limit = 50, state, ...flags }: Flags): Promise<void> {
  const { since, until } = await api.call("time.range", { since: flags.since, until: flags.until });
  // One state at a time, so that a long backlog cannot hide the one message that failed.
  const [totals, undelivered, ...groups] = await Promise.all([
    api.call("messages.totals", {}),
    readPages<ReplyHistory>(state ? 0 : since === undefined ? limit : Infinity, (last, limit) =>
      api.call("replies.list", { after: last?.position, limit }),
    ),
    ...(state ?? UNFINISHED).map((each) => readMessages(api, { states: [each], since, until }, limit)),
  ]);
  const replies = undelivered
    .filter(({ storedAt }) => storedAt >= (since ?? 0) && storedAt < (until ?? Infinity))
    .slice(0, limit);
  const messages = groups.flat().sort((a, b) => b.id - a.id);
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

export function readMessages(
  api: StoreApi,
  which: { states: MessageState[]; since?: number; until?: number } | { conversation: string },
  most: number,
): Promise<MessageSummary[]> {
  return readPages<MessageSummary>(
    most,
    async (last, limit) => (await api.call("messages.list", { ...which, before: last?.id, limit })).messages,
  );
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
  const { timezone } = await api.call("time.range", {});
  const { conversation, state, reason, event, answer, timeline } = message;
  report(json, message, () => [
    printable(`Message ${id} in ${conversation}: ${state}.${reason ? `\n${reason}` : ""}`),
    printable(event.content).replace(/^/gm, "> "),
    table(
      ["TIME", "STEP", "DETAIL"],
      timeline.map(({ at, kind, detail }) => [when(at, timezone), kind, detail]),
      LINES.timeline,
    ),
    answer && `Answer:\n${printable(answer).replace(/^/gm, "> ")}`,
  ]);
}

export async function retry(api: StoreApi, { json, id = "", all, replies }: Flags): Promise<void> {
  if (all)
    return reportAll(
      { json, replies },
      "retried",
      await api.call(`${replies ? "replies" : "messages"}.retryAll`, {}),
    );
  await api.call("messages.retry", { id });
  report(json, { retried: id }, () => [`${id} is back in line.`]);
}

export async function drop(api: StoreApi, { json, id = "", all, replies }: Flags): Promise<void> {
  if (all)
    return reportAll(
      { json, replies },
      "dropped",
      await api.call(`${replies ? "replies" : "messages"}.dropAll`, {}),
    );
  await api.call("messages.drop", { id });
  report(json, { dropped: id }, () => [`${id} is dropped.`]);
}

function reportAll({ json, replies }: Flags, verb: string, { ids }: { ids: unknown[] }): void {
  report(json, { [verb]: ids }, () => [
    `${replies ? "Set-aside replies" : "Failed and set-aside messages"} ${verb}: ${ids.length}.`,
  ]);
}
