import { isRecord, RpcError } from "@hooman/subprocess/json";
import type { CatalogueView } from "./catalogue.ts";
import type { Exchange } from "./exchange.ts";
import { ERROR, type Params, textParam, toRpcError } from "./json-rpc.ts";
import type { Session } from "./session.ts";
import { type Upstream, underPermit } from "./upstream.ts";

/** Looks the tool up, has the call decided, runs it and answers. */
export async function callTool(
  exchange: Exchange,
  session: Session,
  view: CatalogueView,
  upstream: Upstream,
): Promise<void> {
  const name = textParam(exchange.params, "name");
  const args = exchange.params.arguments ?? {};
  const listing = view.listings.get(name);
  if (listing === undefined) throw new RpcError(ERROR.invalidParams, `Unknown tool: ${name}`);
  if (!isRecord(args)) throw new RpcError(ERROR.invalidParams, `"arguments" must be an object.`);

  const { name: caller, policy } = session.caller;
  const call = { name, server: listing.server, tool: listing.tool, arguments: args };
  const verdict = await policy.decide(caller, call, exchange.work.signal);
  if (!verdict.allowed) {
    exchange.answer(toolError(verdict.reason));
  } else if (listing.server === undefined) {
    const result = underPermit(exchange, verdict, (signal) => listing.own.call(args, { caller, signal }));
    exchange.answer(await result.catch((cause: unknown) => toolError(toRpcError(cause).message)));
  } else {
    const params = { name: listing.tool, arguments: args };
    const result = await upstream.forward(exchange, session, listing.server, params, verdict);
    if (result) session.links.note(listing.server, result);
  }
}

/** A failure that the model reads and can act on, unlike a protocol error. */
function toolError(text: string): Params {
  return { content: [{ type: "text", text }], isError: true };
}
