import { isRecord, RPC_CODE, RpcError, toRpcError, type Verdict } from "@hooman/core";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { Session } from "../clients/session.ts";
import type { Params } from "../protocol/json-rpc.ts";
import { META } from "../protocol/revisions.ts";
import type { Servers } from "../servers.ts";
import { Elicitations, type ForwardedRequest } from "./elicitations.ts";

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

/** A server's errors about our connection to it. Our client would take them for faults of its own. */
const ABOUT_ONE_HOP = new Set<number>([
  RPC_CODE.headerMismatch,
  RPC_CODE.missingCapability,
  RPC_CODE.unsupportedVersion,
]);

export type Allowed = Extract<Verdict, { allowed: true }>;

/** Runs allowed work until it ends, the client cancels or the verdict's signal aborts. */
export async function runAllowed(
  { work }: IncomingRequest,
  permit: Allowed,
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
    if (!isRecord(result)) throw new RpcError(RPC_CODE.internal, "The server's result is not an object.");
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
  readonly #inFlight = new Set<ForwardedRequest>();

  constructor(servers: Servers) {
    this.#servers = servers;
  }

  /** Sends the request's method to `server` with `params`, and answers the client with what `present` makes of the result. */
  async forward(
    incoming: IncomingRequest,
    session: Session,
    server: string,
    params: Params,
    permit: Allowed,
    present?: (result: Params) => Params | Promise<Params>,
  ): Promise<Params | undefined> {
    const forwarded: ForwardedRequest = { server, session, incoming };
    const _meta = forwardedMeta(incoming.meta, permit.meta);
    this.#inFlight.add(forwarded);
    try {
      const result = await runAllowed(incoming, permit, (signal) =>
        this.#servers.request(server, incoming.method, _meta ? { ...params, _meta } : params, {
          signal,
          login: permit.login,
          logLevel: logLevelOf(forwarded),
          onProgress: incoming.wantsProgress
            ? (progress) => forwarded.incoming.progress(progress)
            : undefined,
          onElicit: (request, withdrawn) => this.elicitations.answer(forwarded, request, withdrawn),
        }),
      );
      const answer = present ? await present(result) : result;
      forwarded.incoming.answer(answer);
      return result;
    } catch (cause) {
      const { code, message } = toRpcError(cause);
      forwarded.incoming.fail(ABOUT_ONE_HOP.has(code) ? new Error(message) : cause);
      return undefined;
    } finally {
      this.#inFlight.delete(forwarded);
    }
  }

  /**
   * Hands on a server's log message. All callers share the connection, so it goes out only while
   * one of them alone is using the server, and only if that one asked for logs.
   */
  log(server: string, params: Params): void {
    const [first, ...others] = [...this.#inFlight].filter((forwarded) => forwarded.server === server);
    if (first === undefined || others.some(({ session }) => session.caller !== first.session.caller)) return;
    const wanted = LOG_LEVELS.indexOf(logLevelOf(first));
    if (wanted !== -1 && LOG_LEVELS.indexOf(params.level) >= wanted)
      first.incoming.send("notifications/message", params);
  }
}

function logLevelOf({ incoming, session }: ForwardedRequest): string | undefined {
  const level = incoming.stateless ? incoming.meta[META.logLevel] : session.logLevel;
  return LOG_LEVELS.includes(level) ? String(level) : undefined;
}

function forwardedMeta(fromClient: Params, fromHost: object | undefined): object | undefined {
  const kept = Object.entries(fromClient).filter(([key]) => !NOT_FORWARDED.test(key));
  return kept.length === 0 ? fromHost : { ...Object.fromEntries(kept), ...fromHost };
}
