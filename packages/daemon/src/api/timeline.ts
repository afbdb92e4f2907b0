import { dollars, duration } from "@hooman/dashboard/model";
import type { MessageHistory } from "@hooman/router";
import type { StoreContext } from "./operation.ts";

/** All that happened to a message, in order: its own steps, the decisions on its actions, and its replies. */
export async function timelineOf(
  store: StoreContext["store"],
  message: MessageHistory,
): Promise<{ at: number; kind: string; detail: string }[]> {
  const { id, event, receivedAt, startedAt, endedAt, steps, state, usage, replies } = message;
  const decisions = await store.listDecisions({ message: id, limit: 1000 });
  const began = Math.min(startedAt ?? Infinity, steps[0]?.at ?? Infinity);
  const used = [
    usage?.inputTokens && `, ${usage.inputTokens} tokens in`,
    usage?.outputTokens && `, ${usage.outputTokens} tokens out`,
    usage?.usd && `, $${dollars(usage.usd)}`,
  ].filter(Boolean);
  return [
    {
      at: receivedAt,
      kind: "received",
      detail: `from ${event.origin.user ?? "nobody named"}${event.id ? `, event ${event.id}` : ""}`,
    },
    ...(began === Infinity ? [] : [{ at: began, kind: "waited", detail: exactly(began - receivedAt) }]),
    ...steps,
    ...decisions.map(({ at, allowed, action, input, by }) => ({
      at,
      kind: allowed ? "allowed" : "denied",
      detail: `${action} by ${by}: ${input}`,
    })),
    ...(endedAt === undefined
      ? []
      : [
          {
            at: endedAt,
            kind: state,
            detail: `after ${exactly(endedAt - (startedAt ?? receivedAt))}${used.join("")}`,
          },
        ]),
    ...replies.map(({ storedAt, kind, state, error, text }) => ({
      at: storedAt,
      kind: "reply",
      detail: `${kind}, ${state}${error ? ` (${error})` : ""}: ${text}`,
    })),
  ].sort((a, b) => a.at - b.at);
}

/** Most steps of a turn take less than a second. */
function exactly(ms: number): string {
  return ms < 2000 ? `${ms}ms` : duration(ms);
}
