import { isRecord } from "@hooman/subprocess/json";
import * as z from "zod";
import { CODE, Fault, ServerError } from "./errors.ts";
import type { Exchange } from "./exchange.ts";
import { type Identity, STATELESS_REVISION, StatelessDialect } from "./stateless.ts";
import type { RequestOptions, Tool } from "./types.ts";

const NEWEST_HANDSHAKE = "2025-11-25";
const REVISIONS = [STATELESS_REVISION, NEWEST_HANDSHAKE, "2025-06-18", "2025-03-26", "2024-11-05"];

/** What a server says of itself. A flaw in one field does not cost the connection. */
const helloSchema = z.object({
  protocolVersion: z.string(),
  serverInfo: z
    .object({ name: z.string(), version: z.string().catch("") })
    .optional()
    .catch(undefined),
  capabilities: z.record(z.string(), z.unknown()).catch({}),
  instructions: z.string().optional().catch(undefined),
});
export type Hello = z.infer<typeof helloSchema>;

/** How requests are made in the revision that a server speaks. */
export interface Dialect {
  request(method: string, params: unknown, options?: RequestOptions): Promise<unknown>;
}

/**
 * Settles the revision on the one connection. `initialize` goes first and its refusal says what to try next;
 * probing the other way round can crash an older server, which would then have been started twice.
 */
export async function handshake(
  exchange: Exchange,
  identity: Identity,
  tools: () => readonly Tool[],
): Promise<{ hello: Hello; dialect: Dialect }> {
  async function greet(revision: string): Promise<{ hello: Hello; dialect: Dialect }> {
    if (revision !== STATELESS_REVISION) {
      const hello = accept(
        exchange,
        await exchange.request("initialize", { protocolVersion: revision, ...identity }),
      );
      exchange.notify("notifications/initialized");
      return { hello, dialect: exchange };
    }
    const dialect = new StatelessDialect(exchange, identity, tools);
    const hello = accept(exchange, await dialect.discover());
    dialect.hearOfChanges(hello.capabilities);
    return { hello, dialect };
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
  return code === CODE.unsupportedVersion || code === CODE.methodNotFound ? STATELESS_REVISION : undefined;
}

function accept(exchange: Exchange, result: unknown): Hello {
  const hello = helloSchema.safeParse(result).data;
  if (!hello) throw new Fault("did not answer the handshake as an MCP server does");
  if (!REVISIONS.includes(hello.protocolVersion)) {
    throw new Fault(`speaks MCP ${hello.protocolVersion}, which is not one of ${REVISIONS.join(", ")}`);
  }
  exchange.link.agreed?.(hello.protocolVersion);
  return hello;
}
