import { randomUUID } from "node:crypto";
import { type RequestOptions, RPC_CODE, RpcError, toRpcError } from "@hooman/core";
import type { Database } from "../database/database.ts";
import type { CallLetter, CallRequest, Mail } from "./mail.ts";

type Serve = (server: string, method: string, params: unknown, options: RequestOptions) => Promise<unknown>;

/** Requests that one node makes and another runs, with their progress, elicitations and cancellation. */
export class Calls {
  /** What answers the requests that name no server. They wait until it is given. */
  readonly ownServer: PromiseWithResolvers<(method: string, params: unknown) => Promise<unknown>> =
    Promise.withResolvers();
  readonly #mail: Mail;
  readonly #serve: Serve;
  readonly #made = new Map<
    string,
    { peer: number; options: RequestOptions } & PromiseWithResolvers<unknown>
  >();
  readonly #served = new Map<string, { peer: number; abort: AbortController }>();

  constructor(db: Database, mail: Mail, serve: Serve) {
    this.#mail = mail;
    this.#serve = serve;
    mail.on("call", (letter, sender) => this.#read(letter, sender));
    db.on("hint", ({ about }) => {
      // If it fails, the next heartbeat tries again.
      if (about === "everything" || about === "time") this.#abandonGone(db).catch(() => {});
    });
  }

  /** The nodes at the other end of an open call. */
  get #peers(): number[] {
    return [...this.#made.values(), ...this.#served.values()].map(({ peer }) => peer);
  }

  make(peer: number, request: CallRequest, options: RequestOptions): Promise<unknown> {
    const { signal, onProgress, onElicit } = options;
    const id = randomUUID();
    const call = { peer, options, ...Promise.withResolvers<unknown>() };
    const cancel = (): void => {
      this.#mail.send(peer, "call", { id, type: "cancel" });
      call.reject(cancelled());
    };
    if (signal?.aborted) return Promise.reject(cancelled());
    this.#made.set(id, call);
    signal?.addEventListener("abort", cancel);
    this.#mail.send(peer, "call", {
      id,
      type: "request",
      request,
      progress: !!onProgress,
      elicits: !!onElicit,
    });
    return call.promise.finally(() => {
      this.#made.delete(id);
      signal?.removeEventListener("abort", cancel);
    });
  }

  /** Ends the calls to and from these nodes. A request that may have run is never sent again. */
  abandon(peers: readonly number[] = this.#peers): void {
    const error = new RpcError(
      RPC_CODE.unavailable,
      "The server moved to another node, and the request may or may not have run",
    );
    for (const { peer, reject } of this.#made.values()) if (peers.includes(peer)) reject(error);
    for (const { peer, abort } of this.#served.values()) if (peers.includes(peer)) abort.abort();
  }

  async #abandonGone(db: Database): Promise<void> {
    if (this.#peers.length === 0) return;
    const sql = "SELECT unnest($1::bigint[]) AS id EXCEPT SELECT id FROM nodes";
    const gone = await db.unordered.all<{ id: number }>(sql, this.#peers);
    // A node's last answers may still be unread.
    if (gone.length > 0) await this.#mail.collect();
    this.abandon(gone.map(({ id }) => id));
  }

  #read(letter: CallLetter, sender: number): void {
    const call = this.#made.get(letter.id);
    if (letter.type === "request") void this.#answer(letter, sender);
    else if (letter.type === "cancel") this.#served.get(letter.id)?.abort.abort();
    else if (letter.type === "progress") call?.options.onProgress?.(letter.params);
    else if (letter.type === "result") call?.resolve(letter.result);
    else call?.reject(new RpcError(letter.code, letter.message, letter.data));
  }

  async #answer(
    { id, request, progress, elicits }: CallLetter & { type: "request" },
    peer: number,
  ): Promise<void> {
    const abort = new AbortController();
    const send = (letter: CallLetter): void => this.#mail.send(peer, "call", letter);
    const options: RequestOptions = {
      signal: abort.signal,
      onProgress: progress ? (params) => send({ id, type: "progress", params }) : undefined,
      onElicit: elicits ? (params, signal) => this.make(peer, { during: id, params }, { signal }) : undefined,
    };
    this.#served.set(id, { peer, abort });
    try {
      send({ id, type: "result", result: await this.#run(request, options, abort.signal) });
    } catch (error) {
      const { code, message, data } = toRpcError(error);
      send({ id, type: "error", code, message, data });
    } finally {
      this.#served.delete(id);
    }
  }

  async #run(request: CallRequest, options: RequestOptions, signal: AbortSignal): Promise<unknown> {
    if ("during" in request)
      return (
        this.#made.get(request.during)?.options.onElicit?.(request.params, signal) ?? { action: "cancel" }
      );
    const { server, method, params } = request;
    const serve = await (server === undefined ? this.ownServer.promise : this.#serve.bind(null, server));
    // A node that was frozen reads a request together with its cancellation.
    if (signal.aborted) throw cancelled();
    return serve(method, params, options);
  }
}

export function cancelled(): RpcError {
  return new RpcError(RPC_CODE.cancelled, "The request was cancelled");
}
