import { isRecord, RPC_CODE, type Tool } from "@hooman/core";
import * as z from "zod";
import { ConnectionError, ServerError } from "../errors.ts";
import { STATELESS_REVISION } from "../transports/transport.ts";
import type { McpClient, RpcClient } from "./rpc-client.ts";
import { type Identity, StatelessClient } from "./stateless.ts";

const NEWEST_HANDSHAKE = "2025-11-25";
const REVISIONS = [STATELESS_REVISION, NEWEST_HANDSHAKE, "2025-06-18", "2025-03-26", "2024-11-05"];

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

/**
 * Settles the revision on the one connection. `initialize` goes first and its refusal says what to try next;
 * probing the other way round can crash an older server, which would then have been started twice.
 */
export async function handshake(
  rpc: RpcClient,
  identity: Identity,
  tools: () => readonly Tool[],
): Promise<{ description: ServerDescription; client: McpClient }> {
  async function greet(revision: string): Promise<{ description: ServerDescription; client: McpClient }> {
    if (revision !== STATELESS_REVISION) {
      const description = accept(
        rpc,
        await rpc.request("initialize", { protocolVersion: revision, ...identity }),
      );
      rpc.notify("notifications/initialized");
      return { description, client: rpc };
    }
    const client = new StatelessClient(rpc, identity, tools);
    const description = accept(rpc, await client.discover());
    client.listenForChanges(description.capabilities);
    return { description, client };
  }

  try {
    return await greet(NEWEST_HANDSHAKE);
  } catch (error) {
    const revision = error instanceof ServerError ? revisionAfter(error) : undefined;
    if (!revision) throw error;
    return greet(revision);
  }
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
