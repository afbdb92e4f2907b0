import { isRecord, RpcError } from "@hooman/subprocess/json";
import { Elicitations } from "./elicitations.ts";
import type { Exchange } from "./exchange.ts";
import { ERROR, type Params } from "./json-rpc.ts";
import type { Verdict } from "./policy.ts";
import { META } from "./revisions.ts";
import type { Servers } from "./servers.ts";
import type { Session } from "./session.ts";

export const LOG_LEVELS: readonly unknown[] = [
  "debug",
  "info",
  "notice",
  "warning",
  "error",
  "critical",
  "alert",
  "emergency",
];

/** Keys of `_meta` that describe one hop, or that only the host may set because servers trust them. */
const NOT_FORWARDED = /^(progressToken$|io\.modelcontextprotocol\/|hooman\/)/;

export type Permit = Extract<Verdict, { allowed: true }>;

/** A request on its way through a server. Its exchange changes when a client retries with input. */
export interface Passage {
  readonly server: string;
  readonly session: Session;
  exchange: Exchange;
}

/** Runs allowed work until it ends, the client cancels or the permit's signal aborts. */
export async function underPermit(
  { work }: Exchange,
  permit: Permit,
  run: (signal: AbortSignal) => Promise<unknown>,
): Promise<Params> {
  const { signal } = permit;
  const revoke = (): void => work.abort(new Error("The request was cancelled because its turn ended."));
  if (signal?.aborted) revoke();
  // The verdict may have taken minutes. Nothing runs for a client that has given up meanwhile.
  work.signal.throwIfAborted();
  signal?.addEventListener("abort", revoke);
  try {
    const result = await run(work.signal);
    if (!isRecord(result)) throw new RpcError(ERROR.internal, "The server's result is not an object.");
    if (!result.isError) permit.onSuccess?.();
    return result;
  } catch (cause) {
    throw work.signal.aborted ? work.signal.reason : cause;
  } finally {
    signal?.removeEventListener("abort", revoke);
  }
}

/** Carries requests to servers, and their progress, logs and questions back to whoever caused them. */
export class Upstream {
  readonly elicitations = new Elicitations();
  readonly #servers: Servers;
  readonly #passages = new Set<Passage>();

  constructor(servers: Servers) {
    this.#servers = servers;
  }

  /** Sends the exchange's method to `server` with `params`, and answers the client with the result. */
  async forward(
    exchange: Exchange,
    session: Session,
    server: string,
    params: Params,
    permit: Permit,
  ): Promise<Params | undefined> {
    const passage: Passage = { server, session, exchange };
    const _meta = forwardedMeta(exchange.meta, permit.meta);
    this.#passages.add(passage);
    try {
      const result = await underPermit(exchange, permit, (signal) =>
        this.#servers.request(server, exchange.method, _meta ? { ...params, _meta } : params, {
          signal,
          onProgress: exchange.wantsProgress ? (progress) => passage.exchange.progress(progress) : undefined,
          onElicit: (request, withdrawn) => this.elicitations.answer(passage, request, withdrawn),
        }),
      );
      passage.exchange.answer(result);
      return result;
    } catch (cause) {
      passage.exchange.fail(cause);
      return undefined;
    } finally {
      this.#passages.delete(passage);
    }
  }

  /**
   * Hands on a server's log message. All callers share the connection, so it goes out only while
   * one of them alone is using the server, and only if that one asked for logs.
   */
  log(server: string, params: Params): void {
    const [first, ...others] = [...this.#passages].filter((passage) => passage.server === server);
    if (first === undefined || others.some(({ session }) => session.caller !== first.session.caller)) return;
    const { exchange, session } = first;
    const wanted = LOG_LEVELS.indexOf(exchange.stateless ? exchange.meta[META.logLevel] : session.logLevel);
    if (wanted !== -1 && LOG_LEVELS.indexOf(params.level) >= wanted)
      exchange.send("notifications/message", params);
  }
}

function forwardedMeta(fromClient: Params, fromHost: object | undefined): object | undefined {
  const kept = Object.entries(fromClient).filter(([key]) => !NOT_FORWARDED.test(key));
  return kept.length === 0 ? fromHost : { ...Object.fromEntries(kept), ...fromHost };
}
