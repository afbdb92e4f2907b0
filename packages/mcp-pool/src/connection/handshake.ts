import { setTimeout as sleep } from "node:timers/promises";
import { isRecord, RPC_CODE, type Tool } from "@hooman/core";
import * as z from "zod";
import { ConnectionError, ServerError, Unanswered } from "../errors.ts";
import { STATELESS_REVISION } from "../transports/transport.ts";
import type { McpClient, RpcClient } from "./rpc-client.ts";
import { type Identity, StatelessClient } from "./stateless.ts";

const NEWEST_HANDSHAKE = "2025-11-25";
const REVISIONS = [STATELESS_REVISION, NEWEST_HANDSHAKE, "2025-06-18", "2025-03-26", "2024-11-05"];
/** After this long, a local server may be one that ignores a request that it does not know. */
const SILENCE_MS = 3000;

/** What a server says of itself. A flaw in one field does not cost the connection. */
const descriptionSchema = z.object({
  protocolVersion: z.string(),
  serverInfo: z
    .object({ name: z.string(), version: z.string().catch("") })
    .optional()
    .catch(undefined),
  capabilities: z.record(z.string(), z.unknown()).catch({}),
  instructions: z.string().optional().catch(undefined),
});
export type ServerDescription = z.infer<typeof descriptionSchema>;

interface Greeting {
  description: ServerDescription;
  client: McpClient;
}

interface Terms {
  readonly identity: Identity;
  readonly isRemote: boolean;
  /** MCP Events need revision 2026-07-28, which a server of both kinds no longer speaks after `initialize`. */
  readonly wantsEvents: boolean;
  tools(): readonly Tool[];
}

/**
 * Settles the revision on the one connection. `initialize` goes first and its refusal says what to try next;
 * probing the other way round can crash an older server, so that is done only for the sake of events.
 */
export async function handshake(rpc: RpcClient, terms: Terms): Promise<Greeting> {
  const { identity, isRemote, wantsEvents, tools } = terms;
  const stateless = new StatelessClient(rpc, identity, tools);
  const greetings = new Map<string, Promise<Greeting>>();

  /** Each revision is tried once, by whichever way it is reached. */
  function greet(revision: string): Promise<Greeting> {
    const greeting = greetings.get(revision) ?? propose(revision);
    greetings.set(revision, greeting);
    return greeting;
  }

  async function propose(revision: string): Promise<Greeting> {
    if (revision !== STATELESS_REVISION) {
      const description = accept(
        rpc,
        await rpc.request("initialize", { protocolVersion: revision, ...identity }),
      );
      rpc.notify("notifications/initialized");
      return { description, client: rpc };
    }
    const discovered = await stateless.discover();
    // Some older servers answer whatever they do not know with an empty result.
    if (wantsEvents && !(isRecord(discovered) && discovered.capabilities))
      throw new ServerError(RPC_CODE.methodNotFound, "Method not found");
    const description = accept(rpc, discovered);
    stateless.listenForChanges(description.capabilities);
    return { description, client: stateless };
  }

  async function initializeFirst(): Promise<Greeting> {
    try {
      return await greet(NEWEST_HANDSHAKE);
    } catch (error) {
      const revision = error instanceof ServerError ? revisionAfter(error) : undefined;
      if (!revision) throw error;
      return greet(revision);
    }
  }

  if (!wantsEvents) return initializeFirst();
  const discovery = greet(STATELESS_REVISION).catch((error: unknown) => {
    // An outage says nothing of the server's revision.
    if (rpc.fault || error instanceof Unanswered || !(error instanceof ServerError)) throw error;
    return initializeFirst();
  });
  if (isRemote) return discovery;
  const early = await Promise.race([discovery, sleep(SILENCE_MS, undefined, { ref: false })]);
  if (early) return early;
  // If it is only slow to start, this request commits it to 2026-07-28, and it refuses the `initialize` that follows.
  stateless.request("tools/list", {}).catch(() => {});
  return Promise.race([discovery, initializeFirst().catch(() => discovery)]);
}

function revisionAfter({ code, data }: ServerError): string | undefined {
  const supported = isRecord(data) ? data.supported : undefined;
  if (Array.isArray(supported)) return REVISIONS.find((revision) => supported.includes(revision));
  return code === RPC_CODE.unsupportedVersion || code === RPC_CODE.methodNotFound
    ? STATELESS_REVISION
    : undefined;
}

function accept(rpc: RpcClient, result: unknown): ServerDescription {
  const description = descriptionSchema.safeParse(result).data;
  if (!description) throw new ConnectionError("did not answer the handshake as an MCP server does");
  if (!REVISIONS.includes(description.protocolVersion)) {
    throw new ConnectionError(
      `speaks MCP ${description.protocolVersion}, which is not one of ${REVISIONS.join(", ")}`,
    );
  }
  rpc.transport.agreed?.(description.protocolVersion);
  return description;
}
