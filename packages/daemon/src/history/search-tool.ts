import { formatTime, type OwnTool, type Turn } from "@hooman/core";
import type { HistoryQuery } from "@hooman/router";
import { type People, peopleIn } from "../people/people.ts";
import type { Libraries } from "../wiring/libraries.ts";
import { privateScope, scopeOf } from "./history.ts";

const LIMIT = 8;

/** `history_search`. No argument can name a scope. */
export function historySearch(libraries: () => Pick<Libraries, "history" | "router" | "config">): OwnTool {
  return {
    definition: {
      name: "history_search",
      description: "Searches earlier messages and answers by their words.",
      inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
      annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    async call({ query }, { caller }) {
      const { history, router, config } = libraries();
      const turn = router.turnOf(caller);
      if (!turn) throw new Error("The history can be searched only while a message is being answered.");
      if (typeof query !== "string" && typeof query !== "number")
        throw new Error('Give the words to look for as "query".');
      const where = reachOf(turn, peopleIn(config()));
      const { results, incomplete } = await history.search(String(query), { ...where, limit: LIMIT });
      const lines = results.map(({ receivedAt, from, scheduled, message, answer }) =>
        JSON.stringify({
          at: formatTime(receivedAt, config().timezone),
          from: scheduled ? "a scheduled job" : from,
          message: message || undefined,
          answer,
        }),
      );
      if (lines.length === 0) lines.push("Nothing matches.");
      if (incomplete) lines.push("Older messages are still being indexed, and were not searched.");
      return { content: [{ type: "text", text: lines.join("\n") }] };
    },
  };
}

/** A job reaches what its author would in the chat where it answers. */
function reachOf(turn: Turn, people: People): Pick<HistoryQuery, "scopes" | "conversation"> {
  const { origin, conversation, cause, role } = turn;
  const own = scopeOf(origin, conversation, { isPrivate: turn.private, isAutomated: cause === "automated" });
  // Without a session, everybody on the server shares the conversation, and would see the results.
  if (role === "guest" || cause === "automated" || origin.session === undefined)
    return { scopes: [own], conversation };
  const linked = turn.private ? people.of(origin).senders.map(privateScope) : [];
  return { scopes: [...new Set([own, ...linked])] };
}
