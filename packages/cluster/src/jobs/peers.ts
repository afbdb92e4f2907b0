import { once } from "node:events";
import { HoomanError, messageOf } from "@hooman/core";
import type { Sql } from "../database/sql.ts";
import type { Calls } from "./calls.ts";

type Answer = { readonly result?: unknown; readonly error?: { code: string; message: string } };

/** Calls to a node itself, by its name, such as for what only its memory holds. None is ever repeated. */
export interface Peers {
  /** Rejects with the code that the node threw, or with `no_answer` after `ms`. A call that is read later is not run. */
  call(node: string, method: string, input: unknown, ms: number): Promise<unknown>;
}

export function peers(
  sql: Sql,
  calls: Calls,
  serve: (method: string, input: unknown) => Promise<unknown>,
): Peers {
  calls.ownServer.resolve((method, input) =>
    serve(method, input).then(
      (result): Answer => ({ result }),
      (error: unknown): Answer => ({
        error: { code: error instanceof HoomanError ? error.code : "failed", message: messageOf(error) },
      }),
    ),
  );
  return {
    async call(node, method, params, ms) {
      const signal = AbortSignal.timeout(ms);
      const found = sql.get<{ id: number }>("SELECT id FROM nodes WHERE name = $1", node);
      const peer = await Promise.race([found, once(signal, "abort").then(() => undefined)]);
      // The call itself fails only if its time runs out or the node leaves.
      const answer =
        peer && (await calls.make(peer.id, { method, params }, { signal }).catch(() => undefined));
      if (!answer) throw new HoomanError("no_answer", `The node ${node} does not answer.`);
      const { result, error } = answer as Answer;
      if (error) throw new HoomanError(error.code, error.message);
      return result;
    },
  };
}
