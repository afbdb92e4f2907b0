import { type AnyMessage, client, RequestError } from "@agentclientprotocol/sdk";
import { type Form, fillForm, type Records } from "@hooman/core";
import * as z from "zod";
import type { AgentHost } from "../host.ts";
import type { Launch } from "../launch/plan.ts";
import type { ActiveSession, RequestContext } from "./context.ts";
import { decidePermission } from "./permission.ts";

const DECLINED = { action: "decline" } as const;

export interface RequestServer {
  receive(message: AnyMessage): void;
  close(): void;
}

interface ServerOptions {
  readonly host: AgentHost;
  readonly launch: Launch;
  readonly sessions: ReadonlyMap<string, ActiveSession>;
  send(message: AnyMessage): void;
}

/** Answers an agent's requests. The SDK checks and dispatches them, and is loaded with the first one. */
export function serveRequests({ host, launch, sessions, send }: ServerOptions): RequestServer {
  function contextOf(sessionId: unknown, request: AbortSignal): RequestContext | undefined {
    const session = sessions.get(String(sessionId));
    if (!session?.turn || session.turn.signal.aborted) return undefined;
    const { turn, conversation } = session;
    const signal = AbortSignal.any([request, turn.signal]);
    return {
      turn,
      preset: launch.preset,
      signal,
      permit: (action) => session.permit(action, signal),
      ask: (question) => host.ask(conversation, question, signal),
    };
  }

  /** A request that comes between turns waits until the host has begun one for it. */
  async function inTurn<T>(
    sessionId: unknown,
    request: AbortSignal,
    respond: (context: RequestContext | undefined) => T | Promise<T>,
  ): Promise<T> {
    await sessions.get(String(sessionId))?.background.attend();
    const context = contextOf(sessionId, request);
    if (!context) return respond(undefined);
    context.turn.openRequests++;
    try {
      return await respond(context);
    } finally {
      context.turn.openRequests--;
    }
  }

  function records(): Records {
    if (!host.records) throw RequestError.methodNotFound("_hooman/state");
    return host.records(launch.name);
  }

  const app = client({ name: "hooman" })
    .onRequest("session/request_permission", ({ params, signal }) =>
      inTurn(params.sessionId, signal, (context) => decidePermission(params, context)),
    )
    .onRequest("elicitation/create", ({ params, signal }) => {
      if (params.mode !== "form" || !("sessionId" in params)) return DECLINED;
      return inTurn(params.sessionId, signal, async (context) =>
        context ? fillForm(params as Form, context.ask) : DECLINED,
      );
    })
    .onRequest("_hooman/state/get", z.object({ key: z.string() }), async ({ params }) => ({
      value: await records().get(params.key),
    }))
    .onRequest("_hooman/state/list", z.object({ prefix: z.string() }), async ({ params }) => ({
      records: await records().list(params.prefix),
    }))
    .onRequest(
      "_hooman/state/write",
      z.object({ changes: z.record(z.string(), z.unknown()) }),
      async ({ params }) => {
        await records().write(params.changes);
        return {};
      },
    );

  let inbound: ReadableStreamDefaultController<AnyMessage>;
  const connection = app.connect({
    readable: new ReadableStream({
      start(controller) {
        inbound = controller;
      },
    }),
    writable: new WritableStream({ write: send }),
  });
  return { receive: (message) => inbound.enqueue(message), close: () => connection.close() };
}
